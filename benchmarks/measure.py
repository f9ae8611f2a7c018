"""Times one process, from its start to its result, with its peak memory, and prints rows of results."""

import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

COMMAND = (sys.executable, "-P", "-m", "cfduck")
LAUNCH = Path(__file__).with_name("launch.py")
HEADER = """\
| Work | Seconds | MB | Beside | Its seconds | Its MB | cfduck's speed, as a multiple | Check |
|---|--:|--:|---|--:|--:|--:|---|"""


@dataclass(frozen=True)
class Result:
    seconds: float | None = None
    megabytes: float | None = None
    figure: float | None = None
    db: Path | None = None
    setting: str = ""


def process(*command):
    """Returns when it started, when it ended, its peak resident memory in MB, and what it printed."""
    with tempfile.TemporaryFile("w+") as record:
        words = [str(word) for word in command]
        launcher = [sys.executable, "-I", LAUNCH, str(record.fileno())]
        done = subprocess.run([*launcher, *words], capture_output=True, text=True, pass_fds=[record.fileno()])
        if done.returncode:
            sys.exit(f"{shlex.join(words)} failed with status {done.returncode}:\n{done.stderr}")
        record.seek(0)
        return *map(float, record.read().split()), done.stdout


def show(work, own, name="", other=None, check=""):
    """Prints one row. The check starts with the figures of the two results, cfduck's first."""
    other = other or Result()
    speed = f"{other.seconds / own.seconds:.2f}" if own.seconds and other.seconds else ""
    figures = " / ".join(f"{result.figure:.4f}" for result in (own, other) if result.figure is not None)
    cells = [work, *_costs(own), name, *_costs(other), speed, "; ".join(filter(None, [figures, check]))]
    print(f"| {' | '.join(cells)} |", flush=True)


def skip(work, name, reason):
    show(work, Result(), name, check=f"skipped: {reason}")


def _costs(result):
    seconds = "" if result.seconds is None else format(result.seconds, ".3g" if result.seconds < 100 else ",.0f")
    return seconds, "" if result.megabytes is None else f"{result.megabytes:,.0f}"
