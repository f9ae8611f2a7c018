import csv
import io
import json
import os
import pty
import select
import signal
import subprocess
import sys
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from support import COMMAND, cfduck_command, frame_of, log_of, query

import cfduck
from cfduck.cli import main

LOG = log_of(a="AB", b="ABC", c="BC")


@pytest.fixture
def command(monkeypatch, capsys):
    """The command line in this process, which spares starting Python. Gives the exit status and the output."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["cfduck", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or 0, capsys.readouterr()

    handler = signal.getsignal(signal.SIGTERM)
    yield run
    signal.signal(signal.SIGTERM, handler)


def test_demo_prints_the_studys_tables_and_ends_with_the_verdict(tmp_path):
    result = cfduck_command("demo")
    assert (result.returncode, result.stderr) == (0, "")
    rows = [line.split() for line in result.stdout.splitlines()]
    assert ["user", "cosine", "5", "0.6886", "0.6886", "0.4647", "4.64", "18", "4.89", "4.01", "119"] in rows
    assert ["0.75", "308", "0.9644", "20", "0.6886", "0.6803", "0.7500", "0.6467"] in rows
    assert "no evidence of a gain" in result.stdout.splitlines()[-1]
    assert sorted(file.name for file in tmp_path.iterdir()) == ["demo.duckdb", "demo.html"]


def test_run_says_which_columns_it_took_and_what_it_left_out():
    Path("orders.csv").write_text("CustomerID,sku\n1,A\n1,B\n2,A\n,B\n")
    output = cfduck_command("run", "orders.csv", "--k", "2", "--similarity", "rare").stdout
    assert "user = CustomerID, item = sku" in output
    assert "1 (no user)" in output
    assert query("orders.duckdb", "SELECT command FROM cf.run") == [("cfduck run orders.csv --similarity rare --k 2",)]


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        ("", ["run", "log.csv"], "log.csv"),
        ("user,item\n", ["run", "log.csv"], "No usable rows"),
        ("user,item\n1,A\n2,B\n", ["run", "log.csv"], "No user has two"),
        ("user,colour\n1,A\n", ["fit", "log.csv", "--item", "sku"], "sku"),
        (None, ["run", "missing.csv"], "missing.csv"),
        (None, ["run", "log.csv", "--k", "0"], "--k cannot be '0'"),
        (None, ["run", "log.csv", "--methods", "magic"], "choose from user, item"),
        (None, ["run", "log.csv", "--memory-limit", "lots"], "such as 2GB"),
        (None, ["run", "log.csv", "--db", "nowhere/x.duckdb"], "does not exist"),
        (None, ["run", "log.csv", "--vote", "rating"], "needs ratings"),
        (None, ["run", "log.csv", "--time", "none", "--trend", "7"], "--trend needs times"),
        (None, ["run", "log.csv", "--time", "none", "--methods", "next"], "needs times or positions"),
        (None, ["run", "log.csv", "--repeats", "--share", "0.5"], "cannot be tested on random rows"),
        (None, ["fit", "log.csv", "--k", "1,2"], "one value for --k"),
        (None, ["run", "log.csv", "--user-share", "0.3"], "only with --methods hybrid"),
        (None, ["run", "log.csv", "--db", ":memory:"], "need a file"),
        (None, ["rerun", "missing.duckdb"], "no database"),
        (None, ["run", "log.csv", "--colour"], "No such option"),
        (None, ["run"], "Missing argument"),
        (None, ["recommend", "log.csv", "a"], "not a DuckDB file"),
        (None, ["report", "missing.duckdb"], "no database"),
    ],
)
def test_bad_input_gets_one_clear_line_and_leaves_nothing(text, arguments, message, tmp_path, command):
    Path("log.csv").write_text(LOG.to_csv(index=False) if text is None else text)
    status, output = command(*arguments)
    assert status in (1, 2)
    (line,) = output.err.splitlines()
    assert message in line
    assert [file.name for file in tmp_path.iterdir()] == ["log.csv"]


def test_an_unknown_keyword_is_refused():
    with pytest.raises(cfduck.CfduckError, match="no option 'neighbours'"):
        cfduck.fit(LOG, neighbours=3)


def test_table_csv_json_and_python_agree_with_sql(study, command):
    columns = ["rank", "item_id", "name", "score", "source", "because_item_id", "because_name"]
    expected = query(study, "FROM cf.recommend(20001, top := 3, deny := [4, 6])")
    arguments = ["recommend", study.path, 20001, "--top", 3, "--deny", "4,6", "--format"]
    assert json.loads(command(*arguments, "json")[1].out) == [dict(zip(columns, r, strict=True)) for r in expected]
    rows = list(csv.reader(io.StringIO(command(*arguments, "csv")[1].out)))
    assert rows == [columns, *(["" if cell is None else str(cell) for cell in row] for row in expected)]
    table = command(*arguments, "table")[1].out.splitlines()[2:]
    assert [line.split()[1] for line in table] == [str(row[1]) for row in expected]
    listed = study.recommend(20001, 3, deny={4, 6}).astype(object)
    assert list(listed.where(listed.notna(), None).itertuples(index=False)) == expected


@pytest.mark.parametrize(
    ("arguments", "call"),
    [
        (["recommend", "--basket", "1,2"], "recommend_for([1, 2])"),
        (["recommend", "--basket", "1\n2"], "recommend_for([1, 2])"),
        (["similar", "3", "--min-overlap", "16"], "similar_items(3, min_overlap := 16)"),
        (["similar", "20001", "--users"], "similar_users(20001)"),
        (["explain", "20001", "0"], "explain(20001, 0)"),
    ],
)
def test_each_question_is_its_macro(study, arguments, call, command):
    _, output = command(arguments[0], study.path, *arguments[1:], "--format", "json")
    assert [tuple(row.values()) for row in json.loads(output.out)] == query(study, f"FROM cf.{call}") != []


def test_a_question_imports_neither_pandas_nor_the_pipeline(study):
    imports = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "recommend", study.path, "20001"],
        capture_output=True,
        text=True,
        check=True,
    ).stderr
    imported = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "duckdb" in imported
    assert not imported & {"pandas", "jinja2", "cfduck.pipeline", "cfduck.reporting.page"}


def test_names_cannot_steer_the_terminal():
    db = cfduck.fit(LOG, items=pd.DataFrame({"item": ["C"], "name": ["[red]x\x1b[2J\u202ey"]}))
    assert r"[red]x\x1b[2J\u202ey" in cfduck_command("recommend", db.path, "a").stdout


def test_a_dumb_terminal_cuts_no_id():
    long = "-".join(["part"] * 30)
    db = cfduck.fit(frame_of([("a", "seen"), ("b", "seen"), ("b", long)]))
    reader, terminal = pty.openpty()
    subprocess.run(
        [*COMMAND, "recommend", db.path, "a"], stdout=terminal, env=os.environ | {"TERM": "dumb"}, check=True
    )
    assert long.encode() in os.read(reader, 65536)


def test_progress_goes_to_a_terminal():
    reader, terminal = pty.openpty()
    with subprocess.Popen(
        [*COMMAND, "demo"], stdout=subprocess.PIPE, stderr=terminal, env=os.environ | {"TERM": "xterm"}
    ) as demo:
        shown = b""
        while b"choosing" not in shown and demo.poll() is None:
            shown += os.read(reader, 65536) if select.select([reader], [], [], 0.1)[0] else b""
        demo.terminate()
    assert b"choosing" in shown


def test_an_exported_csv_keeps_ids_and_names_as_text_in_a_spreadsheet():
    risky = ["=1+1", "@x", "-2+3", "007", "1E5", "3/4", "MAR1", "TRUE", "12345678901234567890", "1.10"]
    safe = ["17850", "85123A", "Marzipan", "3 Idiots (2009)", "café, crème"]
    db = cfduck.fit(frame_of([("u", "seen"), *(("v", item) for item in ["seen", *risky, *safe])]), top=20)

    def exported(**options):
        with cfduck.export(db.path, "lists.csv", overwrite=True, **options).open(encoding="utf-8-sig") as file:
            return {row["item_id"] for row in csv.DictReader(file) if row["user_id"] == "u"}

    assert exported() == {*safe, *("'" + item for item in risky)}
    assert Path("lists.csv").read_bytes().startswith(b"\xef\xbb\xbfuser_id,")
    assert exported(plain=True) == {*safe, *risky}
    with pytest.raises(cfduck.CfduckError, match="--overwrite"):
        cfduck.export(db.path, "lists.csv")
    cfduck.export(db.path, "lists.parquet")
    assert query(db, "FROM 'lists.parquet'") == query(db, "FROM cf.recommendations")


def test_each_asking_command_has_its_function_even_beside_another_reader(study):
    with duckdb.connect(study.path, read_only=True) as other:
        for frame, call in [
            (cfduck.recommend(study, 20001, top=2), "recommend(20001, top := 2)"),
            (cfduck.similar(study, 3), "similar_items(3)"),
            (cfduck.similar(study, 20001, users=True), "similar_users(20001)"),
            (cfduck.recommend(study, basket=[1]), "recommend_for([1])"),
            (study.sql("FROM cf.recommend($userId2)", userId2=20002), "recommend(20002)"),
            (cfduck.explain(study, 20001, 0), "explain(20001, 0)"),
        ]:
            pd.testing.assert_frame_equal(frame, other.execute(f"FROM cf.{call}").df())
