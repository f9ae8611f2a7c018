"""Real processes that are killed, interrupted, or run out of disk or memory. Nothing may be lost."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import pytest
from support import COMMAND, cfduck_command, frame_of, random_pairs, snapshot

import cfduck

RUN = ["run", "new.csv", "--db", "work.duckdb", "--methods", "item", "--similarity", "cosine", "--k", "3"]
UPDATE = ["update", "work.duckdb", "new.csv"]

# Runs the command, and kills it outright before the nth statement or file move.
KILLED = """
import os, pathlib, signal, sys
from cfduck import cli
from cfduck.runtime import engine
left = int(sys.argv.pop(1))
def counted(function):
    def call(*arguments, **keywords):
        global left
        print("step", file=sys.stderr)
        left -= 1
        if left == 0:
            os.kill(os.getpid(), signal.SIGKILL)
        return function(*arguments, **keywords)
    return call
engine.Engine.execute, engine.Engine.close = counted(engine.Engine.execute), counted(engine.Engine.close)
pathlib.Path.replace, pathlib.Path.rename = counted(pathlib.Path.replace), counted(pathlib.Path.rename)
sys.modules["cfduck.cli.summary"] = type(sys)("quiet")
sys.modules["cfduck.cli.summary"].show_results = lambda *_: None
cli.main()
"""


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    folder = tmp_path_factory.mktemp("template")
    for name, seed in ("old", 1), ("new", 2):
        frame_of(random_pairs(seed, users=300, items=40)).to_csv(folder / f"{name}.csv", index=False)
    cfduck.run(folder / "old.csv", db=folder / "work.duckdb", methods="item", similarity="cosine", k=2)
    with duckdb.connect(folder / "work.duckdb") as connection:
        connection.execute("CREATE TABLE cf.mine AS FROM range(1000)")
    return folder


def restore(template):
    for file in Path().glob("work.*"):
        if file.is_file():
            file.unlink()
    shutil.copytree(template, ".", dirs_exist_ok=True)


def state():
    """The tables, and whether the report is whole."""
    page = Path("work.html").read_text(encoding="utf-8")
    return snapshot("work.duckdb"), page.rstrip().endswith("</html>")


def files():
    return sorted(file.name for file in Path().iterdir())


def killed_at(step, arguments):
    return subprocess.run([sys.executable, "-c", KILLED, str(step), *arguments], capture_output=True, check=False)


@pytest.mark.parametrize("arguments", [RUN, UPDATE], ids=["run", "update"])
def test_a_kill_at_any_step_leaves_the_old_or_the_new(template, arguments):
    restore(template)
    old, clean = state(), files()
    steps = killed_at(0, arguments).stderr.count(b"step")
    new, outcomes = state(), []
    assert new != old
    assert new[0]["mine"] == old[0]["mine"]
    for step in [*range(20, steps - 8, steps // 7), *range(steps - 8, steps + 1)]:
        restore(template)
        assert killed_at(step, arguments).returncode == -signal.SIGKILL
        outcomes.append([old, new].index(state()))
    assert outcomes == sorted(outcomes)
    assert set(outcomes) == {0, 1}
    restore(template)
    killed_at(steps - 12, arguments)
    assert cfduck_command(*arguments).returncode == 0
    assert (state(), files()) == (new, clean)


def test_a_kill_while_the_file_is_being_written(template):
    restore(template)
    old = state()
    cfduck_command(*UPDATE)
    new = state()
    for delay in 0, 0.001, 0.003, 0.01, 0.03:
        restore(template)
        with subprocess.Popen([*COMMAND, *UPDATE], stdout=subprocess.DEVNULL) as process:
            while process.poll() is None and not Path("work.duckdb.wal").exists():
                time.sleep(0.0005)
            time.sleep(delay)
            process.kill()
        assert state() in (old, new)
    assert cfduck_command(*UPDATE).returncode == 0
    assert state() == new


@pytest.mark.parametrize("is_new", [False, True])
def test_a_full_disk_loses_nothing(template, is_new):
    restore(template)
    old, clean = state(), files()
    arguments = [word.replace("work.", "fresh.") if is_new else word for word in RUN]
    for quota in 1_000, 20_000, 100_000:
        result = cfduck_command(
            *arguments, preexec_fn=lambda size=quota: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        )
        (line,) = result.stderr.splitlines()
        assert (result.returncode, "disk is full" in line) == (1, True)
        assert state() == old
    assert cfduck_command(*RUN).returncode == 0
    assert files() == clean


@pytest.fixture(scope="module")
def slow_log(tmp_path_factory):
    """Half a billion pairs of users."""
    path = tmp_path_factory.mktemp("slow") / "slow.parquet"
    rows = "SELECT n // 10 AS user_id, hash(n) % 500 AS item_id FROM range(500000) AS rows (n)"
    duckdb.connect().execute(f"COPY ({rows}) TO ?", [str(path)])
    return path


def start_slow_fit(slow_log, *flags):
    """Returns the process once its batches are running."""
    script = "import logging, cfduck.cli; logging.basicConfig(level='DEBUG'); cfduck.cli.main()"
    arguments = [
        "fit",
        slow_log,
        "--db",
        "work.duckdb",
        "--methods",
        "user",
        "--batch-size",
        "200000000",
        *flags,
    ]
    process = subprocess.Popen([sys.executable, "-c", script, *arguments], stderr=subprocess.PIPE, text=True)
    while "batches" not in process.stderr.readline():
        assert process.poll() is None
    time.sleep(0.3)
    return process


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_stops_the_batches_and_cleans_up(template, slow_log, stop):
    restore(template)
    old, clean = state(), files()
    Path("spill").mkdir()
    with start_slow_fit(slow_log, "--temp-dir", "spill") as process:
        with pytest.raises(cfduck.CfduckError, match="Another cfduck run"):
            cfduck.fit("new.csv", db="work.duckdb")
        process.send_signal(stop)
        # Each batch alone would take far longer than this.
        _, errors = process.communicate(timeout=8)
    assert process.returncode == 130
    assert [line for line in errors.splitlines() if line and not line.startswith("DEBUG")] == ["cfduck: Interrupted."]
    Path("spill").rmdir()
    assert (state(), files()) == (old, clean)


def test_running_out_of_memory_says_what_to_do(template, monkeypatch):
    restore(template)
    old, clean = state(), files()
    monkeypatch.setattr("cfduck.config.settings.MIN_MEMORY", 0)
    with pytest.raises(cfduck.CfduckError, match=r"out of memory.*--memory-limit"):
        cfduck.fit("new.csv", db="work.duckdb", memory_limit="1MB")
    assert (state(), files()) == (old, clean)


def test_a_folder_that_cannot_be_written_is_refused(template):
    Path("locked").mkdir(mode=0o555)
    # Root may write anywhere, unless it gives that right up.
    as_user = ["setpriv", "--bounding-set", "-dac_override"] if os.geteuid() == 0 else []
    command = [*as_user, *COMMAND, "fit", template / "new.csv", "--db", "locked/work.duckdb"]
    (line,) = subprocess.run(command, capture_output=True, text=True, check=False).stderr.splitlines()
    assert "locked' is not writable" in line


def test_a_log_larger_than_the_memory_limit_spills_and_gives_the_same_tables():
    rows = "SELECT n // 6 AS user_id, hash(n) % 3000 AS item_id FROM range(3000000) AS rows (n)"
    duckdb.connect().execute(f"COPY ({rows}) TO 'big.parquet'")
    digest = "SELECT count(*), bit_xor(hash(r)) FROM cf.recommendations AS r"
    ample, tight = (
        cfduck.fit("big.parquet", k=3, top=3, threads=2, memory_limit=size).sql(digest) for size in ("4GB", "300MB")
    )
    assert ample.equals(tight)
    assert files() == ["big.duckdb", "big.parquet"]
