"""Small tools that many tests use."""

import os
import random
import subprocess
import sys
from pathlib import Path

import duckdb
import pandas as pd
import pytest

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


def query(db, sql, *parameters):
    """Rows as tuples, from plain DuckDB. `db` is a path or what a cfduck function returned."""
    with duckdb.connect(getattr(db, "path", db), read_only=True) as connection:
        return connection.execute(sql, parameters).fetchall()


def records(db, table, order="ALL"):
    return [row for (row,) in query(db, f"SELECT t FROM cf.{table} AS t ORDER BY {order}")]


def snapshot(db, leave_out=("run",)):
    """Every table and view of the schema cf, sorted."""
    names = [name for (name,) in query(db, "SHOW TABLES FROM cf") if name not in leave_out]
    with duckdb.connect(getattr(db, "path", db), read_only=True) as connection:
        return {name: connection.execute(f"FROM cf.{name} ORDER BY ALL").fetchall() for name in names}


def cfduck_command(*arguments, **settings):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, text=True, check=False, timeout=120, **settings
    )
