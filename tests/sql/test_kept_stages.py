"""--keep-stages."""

from collections import Counter, defaultdict
from pathlib import Path

import duckdb
import pytest
from support import log_of

import cfduck


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kept")
    log = log_of(a="ABC", b="ABD", c="BCD", d="AC", e="AC")
    cfduck.run(log, db=folder / "log.duckdb", methods="user", similarity="cosine", k=2, trend=7, keep_stages=folder)
    return folder


@pytest.fixture
def kept(folder):
    with duckdb.connect(folder / "stages.duckdb", read_only=True) as connection:
        yield connection


def test_the_statements_give_the_rows_of_their_tables(folder, kept):
    def rows(sql):
        # The order within a list may vary.
        found = kept.execute(sql).fetchall()
        return Counter(str([sorted(one, key=str) if isinstance(one, list) else one for one in row]) for row in found)

    statements = kept.execute("SELECT relation, sql FROM statements ORDER BY step").fetchall()
    made = defaultdict(Counter)
    for relation, sql in statements:
        made[relation] += rows(sql)
    assert {"final.interactions", "holdout__known__fit.ranked_items", "evaluation.sweep"} <= made.keys()
    assert [relation for relation, found in made.items() if found != rows(f"FROM {relation}")] == []
    assert len(kept.extract_statements((folder / "stages.sql").read_text(encoding="utf-8"))) == len(statements)


def test_every_table_after_the_log_has_its_statement(kept):
    tables = (
        "SELECT schema_name || '.' || table_name FROM duckdb_tables() WHERE schema_name SIMILAR TO '(final|holdout).*'"
    )
    missing = kept.execute(f"{tables} EXCEPT SELECT relation FROM statements").fetchall()
    # The random numbers come from Python.
    assert [name for (name,) in missing if not name.endswith(".stream")] == []


def test_another_file_of_that_name_is_left_alone():
    Path("stages.sql").write_text("SELECT 1;")
    with pytest.raises(cfduck.CfduckError, match="is not cfduck's"):
        cfduck.fit(log_of(a="AB"), db="log.duckdb", keep_stages=".")
    assert Path("stages.sql").read_text() == "SELECT 1;"
