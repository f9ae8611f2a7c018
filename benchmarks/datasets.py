"""The benchmarks' inputs, as Parquet files of user_id and item_id. Each is made once, before any timing."""

from pathlib import Path

import numpy as np

from cfduck.runtime.engine import Engine
from cfduck.study.generator import generate

PUBLIC = ("gowalla", "movielens", "retail")


def prepare(name, public, folder):
    """Returns the training file and the test file of `name`, such as `gowalla` or `shop-500000`."""
    if name in ("gowalla", "movielens"):
        source = Path(public) / {"gowalla": "gowalla", "movielens": "movielens-small"}[name]
        return source / "train.parquet", source / "test.parquet"
    train, test = folder / f"{name}-train.parquet", folder / f"{name}-test.parquet"
    if not test.exists():
        kind, _, users = name.partition("-")
        engine = Engine.connect()
        if kind == "retail":
            _retail(engine, Path(public) / "online-retail" / "orders.csv.gz")
        elif kind == "world":
            generate(engine, int(users), 20260218)
            engine.view("log", "(SELECT user_index AS user_id, item_key AS item_id, FALSE AS held FROM interactions)")
        else:
            _zipf(engine, int(users), **{"shop": SHOP, "skewed": SKEWED}[kind])
        for file, rows in (train, "NOT held"), (test, "held"):
            engine.execute(f"COPY (SELECT user_id, item_id FROM log WHERE {rows}) TO $file", file=str(file))
    return train, test


# With these lengths the bestseller is in a third of the shop's histories, and a skewed user has ten items.
SHOP = {"items": 50_000, "exponent": 1.0, "mean_length": 5.2, "held": 1}
SKEWED = {"items": 100_000, "exponent": 0.8, "mean_length": 10.1, "held": 0}


def _zipf(engine, users, items, exponent, mean_length, held):
    """Geometric history lengths, and items whose popularity falls with rank^-exponent."""
    rng = np.random.default_rng(users)
    lengths = rng.geometric(1 / mean_length, users) + held
    shares = np.cumsum(np.arange(1, items + 1) ** -exponent)
    ranks = np.searchsorted(shares, rng.random(lengths.sum()) * shares[-1])
    is_held = np.zeros(lengths.sum(), bool)
    is_held[np.cumsum(lengths) - 1] = bool(held)
    draws = {
        "user_id": np.repeat(np.arange(users), lengths),
        "item_id": rng.permutation(items)[ranks],
        "held": is_held,
    }
    with engine.registered("draws", draws):
        engine.execute("CREATE TABLE log AS SELECT user_id, item_id, bool_and(held) AS held FROM draws GROUP BY ALL")


def write_csv(file, rows, columns):
    """A log of a million users, in no order, in which nearly every pair is different."""
    log = """SELECT hash(n) % 1000000 AS user_id, hash(-n - 1) % 50000 AS item_id,
        make_timestamp((1700000000 + 3 * n) * 1000000) AS time FROM range($rows) AS numbers (n)"""
    Engine.connect().execute(f"COPY (SELECT {columns} FROM ({log})) TO $file", rows=rows, file=str(file))


def _retail(engine, orders):
    """Purchases with a customer; each customer's last order of new products is held out."""
    engine.execute(
        """
        CREATE TABLE log AS
        WITH pairs AS (
            SELECT CustomerID::BIGINT AS user_id, StockCode AS item_id, min(InvoiceDate) AS first
            FROM read_csv($file, types = {'StockCode': 'VARCHAR', 'InvoiceNo': 'VARCHAR'})
            WHERE CustomerID IS NOT NULL AND Quantity > 0
            GROUP BY ALL
        )
        SELECT *, first = max(first) OVER own AND first > min(first) OVER own AS held
        FROM pairs WINDOW own AS (PARTITION BY user_id)
        """,
        file=str(orders),
    )
