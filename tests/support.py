"""Small tools that many tests use."""

import os
import random
import subprocess
import sys
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from generators import frame
from reference import by_id
from reference_events import Event, recommender

import cfduck

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "cfduck"]


def public_data(name):
    folder = os.environ.get("CFDUCK_DATA")
    if not folder or not (Path(folder) / name).exists():
        pytest.skip(f"needs {name} in the folder that CFDUCK_DATA names")
    return Path(folder) / name


def log_of(**histories):
    """log_of(a="AB") is a log in which user a chooses A, then B."""
    rows = [(user, item, f"2026-01-{day:02}") for user, items in histories.items() for day, item in enumerate(items, 1)]
    return pd.DataFrame(rows, columns=["user", "item", "time"])


def ratings_of(**ratings):
    """ratings_of(a={"A": 5}) is a log in which user a rates A with 5."""
    rows = [(user, item, rating) for user, rated in ratings.items() for item, rating in rated.items()]
    return pd.DataFrame(rows, columns=["user", "item", "rating"])


def random_pairs(seed, users=40, items=12, longest=5):
    """Distinct (user, item) pairs with short histories over few, skewed items: full of twins and ties."""
    rng = random.Random(seed)
    weights = [1 / (item + 1) for item in range(items)]
    ids = rng.sample(range(100, 100 + 3 * items), items)
    return [
        (user, item)
        for user in rng.sample(range(1, 5 * users), users)
        for item in dict.fromkeys(rng.choices(ids, weights, k=rng.randint(1, longest)))
    ]


def frame_of(pairs):
    return pd.DataFrame(pairs, columns=["user", "item"])


def events_of(pairs):
    return [Event(*pair) for pair in pairs]


def query(db, sql, *parameters):
    """Rows as tuples, from plain DuckDB. `db` is a path or what a cfduck function returned."""
    with duckdb.connect(getattr(db, "path", db), read_only=True) as connection:
        return connection.execute(sql, parameters).fetchall()


def records(db, table, order="ALL"):
    return [row for (row,) in query(db, f"SELECT t FROM cf.{table} AS t ORDER BY {order}")]


def snapshot(db, leave_out=("run", "history")):
    """Every table and view of the schema cf, sorted."""
    names = [name for (name,) in query(db, "SHOW TABLES FROM cf") if name not in leave_out]
    with duckdb.connect(getattr(db, "path", db), read_only=True) as connection:
        return {name: connection.execute(f"FROM cf.{name} ORDER BY ALL").fetchall() for name in names}


def cfduck_command(*arguments, **settings):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, text=True, check=False, timeout=120, **settings
    )


def close_to(rows, tolerance=1e-9):
    return [pytest.approx(row, abs=tolerance) for row in rows]


def expected_list(reference, user, method, k, top, **options):
    """(item, score, source, reason) for each place."""
    rows = reference.ranking(user, method, k, **options)[:top]
    return [
        # cfduck holds the aged orders of a user's own items in single precision.
        (item, pytest.approx(score, abs=4e-6 if source == "again" else 2e-9), source,
         reference.reason(user, item, source, method, k))
        for item, score, source in rows
    ]  # fmt: skip


def assert_same_lists(db, reference, method, k, trend=None):
    ((top,),) = query(db, "SELECT top FROM cf.run")
    expected = [
        (user, rank, *row)
        for user in sorted(reference.histories, key=by_id)
        for rank, row in enumerate(expected_list(reference, user, method, k, top, trend=trend), 1)
    ]
    columns = "user_id, rank, item_id, score, source, because_item_id"
    assert query(db, f"SELECT {columns} FROM cf.recommendations") == expected


def assert_same_model(db, reference, method, k, trend=None):
    for side in ("user", "item") if method in ("user", "hybrid") else ("item",):
        expected = [
            (entity, rank, *neighbour)
            for entity in sorted(reference.vectors[side])
            for rank, neighbour in enumerate(reference.neighbours(side, entity, k), 1)
        ]
        columns = f"{side}_id, rank, neighbour_id, similarity, common"
        assert query(db, f"SELECT {columns} FROM cf.{side}_neighbours ORDER BY ALL") == expected
    assert_same_lists(db, reference, method, k, trend)


def reference_of(events, method, *, top=4, trend=None, extend_with_rules=False, **options):
    """The reference for what `fit` makes of these options. A catalogue is in the order of the ids."""
    by_time = events[0].time is not None and not options.get("catalogue_order")
    options = {"fallback": (trend or 14) if by_time else None, "extend_below": top * extend_with_rules} | options
    return recommender(events, sorted({event.item for event in events}), method=method, **options)


def check_fit(events, method, k, *, top=4, **options):
    """Fit cfduck and the reference alike, and compare their neighbours, lists and reasons."""
    catalogue = pd.DataFrame({"item": sorted({e.item for e in events})}) if options.get("catalogue_order") else None
    db = cfduck.fit(frame(events), items=catalogue, methods=method, k=k, top=top, **options)
    assert_same_model(db, reference_of(events, method, top=top, **options), method, k, options.get("trend"))
    return db


def assert_same_in_the_oldest_duckdb(db, queries):
    python = os.environ.get("CFDUCK_OLD_PYTHON")
    if not python:
        pytest.skip("needs CFDUCK_OLD_PYTHON, a Python that has DuckDB 1.4 and no cfduck")
    script = (
        "import sys, duckdb\n"
        "assert duckdb.__version__.startswith('1.4')\n"
        "connection = duckdb.connect(sys.argv[1], read_only=True)\n"
        "for sql in sys.argv[2:]: print(connection.execute(sql).fetchall())"
    )
    old = subprocess.run([python, "-c", script, db.path, *queries], capture_output=True, text=True, check=False)
    assert old.stderr == ""
    assert old.stdout.splitlines() == [str(query(db, sql)) for sql in queries]
