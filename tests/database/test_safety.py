"""The analyst's files and tables are theirs."""

import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from support import cfduck_command, log_of, query, ratings_of, snapshot

import cfduck

LOG = log_of(a="AB", b="ABC", c="BC")


def write(path, script):
    with duckdb.connect(path) as connection:
        connection.execute(script)


def test_own_tables_survive_every_command_and_can_be_the_log():
    LOG.to_csv("log.csv", index=False)
    write(
        "mine.duckdb",
        """CREATE TABLE orders AS FROM 'log.csv'; CREATE TABLE users AS SELECT 1; CREATE TABLE sweep AS SELECT 2;
        CREATE SCHEMA cf; CREATE TABLE cf.notes AS SELECT 3; CREATE MACRO cf.twice(x) AS 2 * x""",
    )
    options = {"db": "mine.duckdb", "table": "orders", "methods": "item", "similarity": "cosine", "k": 2, "trend": 0}
    cfduck.run("mine.duckdb", **options)
    write("mine.duckdb", "CREATE VIEW cf.best AS FROM cf.recommendations; CREATE TABLE cf.kept AS FROM cf.sweep")
    cfduck.sweep("mine.duckdb", **options)
    cfduck.fit("mine.duckdb", **options)
    cfduck.update("mine.duckdb", log_of(d="AD"))
    cfduck.report("mine.duckdb")
    own = """SELECT (FROM users), (FROM sweep), (FROM cf.notes), cf.twice(2), (SELECT count(*) FROM orders),
        (SELECT count(*) FROM cf.kept), (SELECT count(DISTINCT user_id) FROM cf.best)"""
    # The sweep had the one setting, popular, and recent at seven half-lives.
    assert query("mine.duckdb", own) == [(1, 2, 3, 4, 7, 9, 4)]


@pytest.mark.parametrize(
    "script",
    [
        "DROP TABLE cf.recommendations; CREATE TABLE cf.Recommendations AS SELECT 1",
        "CREATE TABLE cf.sweep AS SELECT 1",
        "CREATE OR REPLACE MACRO cf.recommend(x) AS TABLE SELECT 1",
    ],
)
def test_an_own_object_under_one_of_cfducks_names_stops_the_run(script):
    db = cfduck.fit(LOG)
    write(db.path, script)
    before = snapshot(db, leave_out=())
    with pytest.raises(cfduck.CfduckError, match="was not made by cfduck"):
        cfduck.fit(LOG)
    assert snapshot(db, leave_out=()) == before


@pytest.mark.parametrize("options", [{"db": "log.csv"}, {"html": "log.csv"}, {}, {"db": "new.html"}], ids=str)
def test_a_file_that_cfduck_did_not_write_is_never_replaced(options, tmp_path):
    LOG.to_csv("log.csv", index=False)
    if not options:
        Path("log.html").write_text("<p>My own page</p>")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(cfduck.CfduckError, match="left alone"):
        cfduck.run("log.csv", **options)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_locked_database_is_reported_before_the_log_is_even_read():
    db = cfduck.fit(LOG)
    script = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", script, db.path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as other:
        other.stdout.readline()
        with pytest.raises(cfduck.CfduckError, match=rf"'cfduck.duckdb' is locked by .*python.*PID {other.pid}"):
            cfduck.fit("missing.csv", db=db.path)
        other.communicate(b"\n")
    with duckdb.connect(db.path), pytest.raises(cfduck.CfduckError, match="open in this Python process"):
        cfduck.fit(LOG)


def test_a_newer_format_is_refused():
    db = cfduck.fit(LOG)
    write(db.path, "UPDATE cf.run SET format_version = 3")
    for attempt in cfduck.open, cfduck.report, lambda path: cfduck.fit(LOG, db=path):
        with pytest.raises(cfduck.CfduckError, match=r"format version 3.*Upgrade cfduck"):
            attempt(db.path)


def test_a_file_name_that_would_hide_the_schema_is_refused():
    with pytest.raises(cfduck.CfduckError, match="another --db"):
        cfduck.fit(LOG, db="cf.duckdb")


def test_odd_paths_work():
    Path("it's [a] $user=1").mkdir()
    result = cfduck_command("demo", "--subscribers", 50, "--db", "it's [a] $user=1/target.db")
    assert result.stderr == ""
    assert sorted(file.name for file in Path("it's [a] $user=1").iterdir()) == ["target.db", "target.html"]


def test_everything_has_a_comment():
    db = cfduck.tune(ratings_of(**{user: dict.fromkeys("ABCDE", 3) for user in "abc"}), trials=1)
    for listing in "tables", "views", "columns", "functions":
        counts = f"SELECT count(*), count(comment) FROM duckdb_{listing}() WHERE schema_name = 'cf'"
        ((objects, commented),) = query(db, counts)
        assert objects == commented > 3


def test_an_export_never_replaces_the_log():
    LOG.to_csv("log.csv", index=False)
    with pytest.raises(cfduck.CfduckError, match="is an input"):
        cfduck.export(cfduck.fit("log.csv"), "log.csv", overwrite=True)
