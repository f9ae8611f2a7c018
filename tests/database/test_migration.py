"""Databases of format 1, written by the released code itself."""

import io
import shutil
import signal
import subprocess
import sys
import tarfile
from pathlib import Path

import duckdb
import pytest
from support import ROOT, cfduck_command, query, snapshot

import cfduck

RELEASE = "5912a4a"
HEADER = "user,item,time,rating,event,title\n"
FLAGS = ["--event-weights", "view=0.1,buy=3", "--methods", "item", "--k", "3"]
COLUMNS = "user_id, item_id, name, count, weight, first_time, last_time, rating, rating_time"
INTERACTIONS = f"SELECT {COLUMNS} FROM cf.interactions ORDER BY ALL"


def lines(first, end):
    """Pairs repeat, some rows have no rating and a few no time."""
    return "".join(
        f"{n % 7},i{n * n % 11},{'' if n == 30 else 1_700_000_000 + 5_000 * n},{n % 5 + 1 if n % 3 == 0 else ''},"
        f"{'view' if n % 4 else 'buy'},Item {n * n % 11}\n"
        for n in range(first, end)
    )


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """A folder with logs, and the databases that the release made of them."""
    folder = tmp_path_factory.mktemp("release")
    archive = subprocess.run(["git", "-C", ROOT, "archive", RELEASE], capture_output=True, check=False)
    if archive.returncode:
        pytest.skip(f"needs the commit {RELEASE} in the repository's history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    for name in "sql", "reports":
        (folder / name).rename(folder / "cfduck" / name)
    for name, rows in {"old": lines(0, 120), "new": lines(120, 150), "overlapping": lines(100, 150)}.items():
        (folder / f"{name}.csv").write_text(HEADER + rows)
    (folder / "untimed.csv").write_text("user,item\n1,a\n1,a\n1,b\n2,a\n")
    (folder / "more.csv").write_text("user,item\n3,a\n")
    commands = [["run", "old.csv", *FLAGS], ["fit", "untimed.csv"], ["update", "untimed.duckdb", "more.csv"]]
    # An editable install would otherwise serve today's SQL files to the release.
    script = (
        "import sys; sys.meta_path[:] = [one for one in sys.meta_path if 'editable' not in repr(one).lower()]\n"
        f"import cfduck.cli\nfor command in {commands!r}:\n    sys.argv[1:] = command\n"
        "    try: cfduck.cli.main()\n    except SystemExit as end: assert not end.code"
    )
    subprocess.run([sys.executable, "-c", script], cwd=folder, check=True, capture_output=True)
    with duckdb.connect(folder / "old.duckdb") as connection:
        connection.execute("CREATE TABLE cf.mine AS SELECT 42 AS answer")
    assert query(folder / "old.duckdb", "SELECT format_version FROM cf.run") == [(1,)]
    return folder


@pytest.fixture
def old(written):
    for path in *written.glob("*.csv"), *written.glob("*.duckdb"):
        shutil.copy(path, path.name)
    return Path("old.duckdb")


def test_questions_report_and_export_work_on_it_as_it_is(old):
    before = old.read_bytes()
    stored = query(old, "SELECT item_id FROM cf.recommendations WHERE user_id = 1 ORDER BY rank")
    assert [(item,) for item in cfduck.recommend(old, 1).item_id] == stored
    assert len(cfduck.similar(old, "i1")) == 3
    assert cfduck.report(old).stat().st_size > 0
    assert cfduck.export(old, "lists.csv").stat().st_size > 0
    assert old.read_bytes() == before


def test_its_report_is_shortened_until_a_rerun(old):
    with duckdb.connect(old) as connection:
        connection.execute("UPDATE cf.run SET notes = ['secret'], command = command || ' --skip-users secret'")
    as_it_is = cfduck.report(old).read_text()
    updated = cfduck.report(cfduck.update(old, "new.csv").path).read_text()
    assert all("shortened report" in page and "secret" not in page for page in (as_it_is, updated))
    assert "shortened report" not in cfduck.report(cfduck.rerun(old).path).read_text()


def test_a_rerun_keeps_every_count_weight_time_and_rating_and_the_analyst_s_table(old):
    before = query(old, INTERACTIONS)
    with pytest.warns(cfduck.CfduckWarning, match="migrated from format 1"):
        cfduck.rerun(old)
    assert query(old, INTERACTIONS) == before
    facts = "SELECT format_version, rows_kept, (SELECT count(*) FROM cf.events), (FROM cf.mine) FROM cf.run"
    assert query(old, facts) == [(2, 120, 120, 42)]


@pytest.mark.parametrize("log", ["new.csv", "overlapping.csv"])
def test_an_update_equals_a_fresh_fit_and_keeps_the_evaluation(old, log):
    verdict = query(old, "SELECT recall FROM cf.verdict")
    assert "Added 30 rows" in cfduck_command("update", old, log).stdout
    fresh = cfduck.fit(["old.csv", "new.csv"], db="fresh.duckdb", event_weights=FLAGS[1])
    assert query(old, INTERACTIONS) == query(fresh, INTERACTIONS)
    assert query(old, "SELECT recall FROM cf.verdict") == verdict
    assert query(old, "SELECT evaluation_is_stale FROM cf.run") == [(True,)]
    assert cfduck.report(old).stat().st_size > 0


def test_an_untimed_file_is_known_again_and_updated_rows_are_guarded(old):
    before = query("untimed.duckdb", INTERACTIONS)
    with pytest.raises(cfduck.CfduckError, match="--replace"):
        cfduck.fit("untimed.csv")
    for _ in range(2):
        assert query(cfduck.update("untimed.duckdb", "untimed.csv"), INTERACTIONS) == before


@pytest.mark.parametrize(
    ("fault", "status"),
    [
        ("os.kill(os.getpid(), signal.SIGKILL)", -signal.SIGKILL),
        ("resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))", 1),
    ],
    ids=["killed", "a full disk"],
)
def test_a_migration_that_fails_leaves_format_1_whole(old, fault, status):
    """The fault strikes inside the transaction, when all but cf.run has been written."""
    before = snapshot(old, leave_out=())
    script = (
        "import os, resource, signal, sys; from cfduck.cli import main; from cfduck.store import publish\n"
        f"publish_run = publish.publish_run\ndef failing(*given):\n    {fault}\n    publish_run(*given)\n"
        "publish.publish_run = failing; sys.argv[1:] = ['update', 'old.duckdb', 'new.csv']; main()"
    )
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert ended.returncode == status
    assert status < 0 or "the disk is full" in ended.stderr
    assert snapshot(old, leave_out=()) == before
    assert query(cfduck.update(old, "new.csv"), "SELECT format_version, rows_kept FROM cf.run") == [(2, 150)]


def test_what_it_cannot_answer_names_the_way_out(old):
    Path("users.csv").write_text("user\n2\n")
    head = cfduck.export("untimed.duckdb", "head.csv", users="users.csv", top=2, plain=True).read_text().splitlines()
    assert [line[:6] for line in head[1:]] == ["2,1,b,"]
    wishes = [
        lambda: cfduck.export(old, "mailing.csv", users="users.csv", top=11),
        lambda: cfduck.audience(old, "i1"),
        lambda: cfduck.together(old, "i1"),
    ]
    for wish in wishes:
        with pytest.raises(cfduck.CfduckError, match=r"format 1.*cfduck rerun"):
            wish()
    shutil.copy(old, "kept.duckdb")
    recall = cfduck.open(old).verdict.recall[0]
    cfduck.update(old, "new.csv")
    history = "SELECT split_part(command, ' ', 2), rows_kept, recall FROM cf.history"
    assert query(old, history) == [("run", 120, recall), ("update", 150, None)]
    # The users 2 and 3 are offered b, before and after.
    Path("last.csv").write_text("user,item\n4,a\n")
    assert query(cfduck.update("untimed.duckdb", "last.csv"), "SELECT changed_share FROM cf.history") == [(None,), (0,)]
    assert wishes[0]().exists()
    with pytest.raises(cfduck.CfduckError, match="no orders"):
        wishes[2]()
    # Its macros would otherwise answer from the tables of the current database.
    with pytest.raises(duckdb.CatalogException):
        query(old, "ATTACH 'kept.duckdb' (READ_ONLY); FROM kept.cf.similar_items('i1')")
