"""--keep-stages"""

from pathlib import Path

import duckdb
import pytest
from generators import frame, planted_taste
from support import log_of, snapshot

import cfduck

LOG = frame(planted_taste(1, users=40, items=15))
OPTIONS = {"methods": "hybrid,next", "similarity": "rare", "k": 3, "trend": 7, "repeats": True, "backtest": 1}


def test_the_statements_run_against_the_file_and_give_its_tables():
    db = cfduck.run(LOG, keep_stages="kept", batch_size=3000, **OPTIONS)
    assert snapshot(db) == snapshot(cfduck.run(LOG, db="plain.duckdb", **OPTIONS))
    script = Path("kept/stages.sql").read_text(encoding="utf-8")
    with duckdb.connect("kept/stages.duckdb", read_only=True) as kept:
        made = dict(kept.execute("SELECT relation, list(sql ORDER BY step) FROM statements GROUP BY ALL").fetchall())
        assert len(kept.extract_statements(script)) == sum(map(len, made.values()))
        for relation, selects in made.items():
            assert all(f"{select};" in script for select in selects)
            # A table leaves out the columns that are the same in every row.
            table = kept.table(relation)
            columns = ", ".join(f'"{name}"' for name in table.columns)
            rows = [row for select in selects for row in kept.sql(select).select(columns).fetchall()]
            assert sorted(map(in_any_order, rows)) == sorted(map(in_any_order, table.fetchall())), relation
        tables = kept.execute("SELECT schema_name || '.' || table_name FROM duckdb_tables()").fetchall()
    # Only the log itself and the seeded stream come from outside.
    given = {name for (name,) in tables} - made.keys()
    assert {name for name in given if not name.startswith(("reading.", "log.")) and "stream" not in name} == {
        "main.statements"
    }
    assert {"nearest_users", "nearest_items", "tops", "sweep", "stored_lists"} <= {name.split(".")[1] for name in made}


def in_any_order(row):
    """Offers and reasons are parallel lists, whose order means nothing."""
    lists = [cell for cell in row if isinstance(cell, list)]
    if len(lists) == 2 and len(lists[0]) == len(lists[1]):
        return repr([[cell for cell in row if not isinstance(cell, list)], sorted(zip(*lists, strict=True), key=repr)])
    return repr(row)


def test_a_second_command_replaces_the_stages_but_never_a_file_of_the_users():
    log = log_of(a="AB", b="ABC")
    for method in "user", "item":
        cfduck.fit(log, methods=method, keep_stages="kept")
        assert ("users_by_cosine" in Path("kept/stages.sql").read_text(encoding="utf-8")) == (method == "user")
    Path("kept/stages.sql").write_text("-- Mine")
    with pytest.raises(cfduck.CfduckError, match="is not cfduck's"):
        cfduck.fit(log, keep_stages="kept")
    assert Path("kept/stages.sql").read_text() == "-- Mine"
