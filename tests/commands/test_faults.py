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
from reference_events import recommender
from support import COMMAND, cfduck_command, events_of, frame_of, query, random_pairs, snapshot

import cfduck
from cfduck.runtime.engine import Engine

RUN = ["run", "new.csv", "--db", "work.duckdb", "--methods", "item", "--similarity", "cosine", "--k", "3"]
UPDATE = ["update", "work.duckdb", "new.csv"]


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


def state(folder=Path()):
    """The tables, and whether the report is whole."""
    page = (folder / "work.html").read_text(encoding="utf-8")
    return snapshot(folder / "work.duckdb"), page.rstrip().endswith("</html>")


def files():
    return sorted(file.name for file in Path().iterdir())


@pytest.mark.parametrize("command", ["run", "update"])
def test_a_kill_at_any_step_leaves_the_old_or_the_new(template, command, monkeypatch, tmp_path_factory):
    """A kill leaves the files as they stand, so they are copied before each statement and each move of a file."""
    restore(template)
    old, clean, copies = state(), files(), {}

    def after_a_copy(function):
        def call(*arguments, **keywords):
            standing = tuple((file, file.stat().st_mtime_ns) for file in Path().glob("work.*") if file.is_file())
            if standing not in copies:
                copies[standing] = shutil.copytree(".", tmp_path_factory.mktemp("killed"), dirs_exist_ok=True)
            return function(*arguments, **keywords)

        return call

    def carry_out():
        if command == "run":
            cfduck.run("new.csv", db="work.duckdb", methods="item", similarity="cosine", k=3)
        else:
            cfduck.update("work.duckdb", "new.csv")

    with monkeypatch.context() as patch:
        for owner, name in (Engine, "execute"), (Engine, "close"), (Path, "replace"), (Path, "rename"):
            patch.setattr(owner, name, after_a_copy(getattr(owner, name)))
        carry_out()
    new = state()
    assert new != old
    assert new[0]["mine"] == old[0]["mine"]
    outcomes = [[old, new].index(state(folder)) for folder in copies.values()]
    assert outcomes == sorted(outcomes)
    assert set(outcomes) == {0, 1}
    # The same command then clears up after the latest kill that left the old.
    monkeypatch.chdir(list(copies.values())[outcomes.count(0) - 1])
    assert files() != clean
    carry_out()
    assert (state(), files()) == (new, clean)


def test_a_kill_while_the_file_is_being_written(template):
    restore(template)
    old, clean = state(), files()
    cfduck.update("work.duckdb", "new.csv")
    new = state()
    for delay in 0.03, 0.003, 0:
        restore(template)
        with subprocess.Popen([*COMMAND, *UPDATE], stdout=subprocess.DEVNULL) as process:
            while process.poll() is None and not Path("work.duckdb.wal").exists():
                time.sleep(0.0005)
            time.sleep(delay)
            process.kill()
        assert state() in (old, new)
    cfduck.update("work.duckdb", "new.csv")
    assert (state(), files()) == (new, clean)


def test_a_full_disk_loses_nothing(template):
    restore(template)
    old, clean = state(), files()
    fresh = ["fit", "new.csv", "--db", "fresh.duckdb"]
    for arguments, quota in (RUN, 20_000), (RUN, 100_000), (UPDATE, 1_000), (fresh, 1_000), (fresh, 100_000):
        result = cfduck_command(
            *arguments, preexec_fn=lambda size=quota: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        )
        (line,) = result.stderr.splitlines()
        assert (result.returncode, "disk is full" in line) == (1, True)
        assert state() == old
    cfduck.update("work.duckdb", "new.csv")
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


def test_a_log_larger_than_the_memory_limit_spills_and_gives_the_right_lists(monkeypatch):
    spilled = []

    def watched(engine, *arguments, real=Engine.execute, **keywords):
        spilled.extend(Path().glob("big.duckdb.cfduck-tmp/**/duckdb_temp_*"))
        return real(engine, *arguments, **keywords)

    monkeypatch.setattr(Engine, "execute", watched)
    # Many copies of one small shop, which share no user and no item.
    pairs, shops = random_pairs(3, users=190, items=100, longest=12), 1400
    shop = frame_of(pairs)
    rows = f"SELECT user + n * 1000 AS user_id, item + n * 1000 AS item_id FROM shop, range({shops}) AS shops (n)"
    duckdb.connect().register("shop", shop).execute(f"COPY ({rows}) TO 'big.parquet'")
    db = cfduck.fit("big.parquet", k=3, top=3, threads=2, memory_limit="200MB")
    reference = recommender(events_of(pairs))
    expected = [
        (user, rank, item, score, shops)
        for user in sorted(reference.histories)
        for rank, (item, score, source) in enumerate(reference.ranking(user, "item", 3)[:3], 1)
        if source == "neighbours"
    ]
    scored = "FROM cf.recommendations WHERE source = 'neighbours' GROUP BY ALL ORDER BY ALL"
    assert query(db, f"SELECT user_id % 1000, rank, item_id % 1000, score, count(*) {scored}") == expected
    assert spilled
    assert files() == ["big.duckdb", "big.parquet"]
