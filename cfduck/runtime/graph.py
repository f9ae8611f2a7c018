"""The files under sql/ as a graph. A file `stage/name.sql` is one SELECT, and defines the relation `name`.

Its header is plain words, then lines of the form `-- field: a, b`:

    reads      every relation that it reads: other files, or inputs
    supplies   the inputs that it may stand in for, or fill with its rows

An input is a relation that has no one file. Each stage declares its inputs and parameters in its `stage.toml`.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import takewhile
from pathlib import Path
from typing import Any

FIELDS = ("reads", "supplies", "title", "needs", "half_lives")
# Each stage reads only itself, earlier stages and `fast`, which serves them all.
STAGES = (
    *("load", "demo", "split", "prepare", "neighbours", "baselines", "score", "evaluate", "ratings"),
    *("publish", "macros", "campaign", "report", "terminal", "fast"),
)


class GraphError(LookupError):
    """A fault in the wiring of the SQL files, not in the user's input."""


@dataclass(frozen=True)
class File:
    name: str
    stage: str
    about: str
    fields: dict[str, tuple[str, ...]]
    text: str
    body: str

    @property
    def reads(self) -> tuple[str, ...]:
        return self.fields.get("reads", ())

    @property
    def supplies(self) -> tuple[str, ...]:
        return self.fields.get("supplies", ())


@cache
def root() -> Path:
    return Path(str(files("cfduck.sql")))


@cache
def paths() -> dict[str, Path]:
    """Every file, by the name of its relation."""
    return {path.stem: path for path in sorted(root().glob("*/*.sql"))}


@cache
def file(name: str) -> File:
    if name not in paths():
        raise GraphError(f"No file under sql/ is called {name}.sql, and nothing is bound to that name.")
    path = paths()[name]
    text = path.read_text(encoding="utf-8")
    lines = text.splitlines()
    header = [line.removeprefix("--").strip() for line in takewhile(lambda line: line.startswith("--"), lines)]
    about: list[str] = []
    fields: dict[str, tuple[str, ...]] = {}
    for line in header:
        field, _, values = line.partition(": ")
        if field in FIELDS:
            fields[field] = (*fields.get(field, ()), *values.split(", "))
        else:
            about.append(line)
    body = "\n".join(lines[len(header) :]).strip().removesuffix(";")
    return File(name, path.parent.name, "\n".join(about), fields, text, body)


def functions() -> str:
    """The statements that define the shared SQL functions."""
    return (root() / "functions.sql").read_text(encoding="utf-8")


def in_stage(stage: str) -> list[File]:
    return [file(name) for name, path in paths().items() if path.parent.name == stage]


@cache
def declarations(stage: str) -> dict[str, Any]:
    """A stage's `about`, and the meaning of each of its `inputs` and `parameters`."""
    path = root() / stage / "stage.toml"
    declared = tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    return {"about": "", "inputs": {}, "parameters": {}} | declared


@cache
def inputs() -> dict[str, str]:
    """The stage that declares each input."""
    return {name: stage for stage in STAGES for name in declarations(stage)["inputs"]}
