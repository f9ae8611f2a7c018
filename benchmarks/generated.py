"""Large generated logs. Each file is made once in the work folder, before any timing."""

import duckdb
import numpy as np
from datasets import written


def shop_split(bench, users):
    """The training file and the test file of a log with no times and no tastes."""
    files = [bench.folder / f"shop-{users}-{part}.parquet" for part in ("train", "test")]
    if not files[1].exists():
        with duckdb.connect() as connection:
            connection.register("draws", _zipf(users))
            connection.execute(
                "CREATE TABLE log AS SELECT user_id, item_id, bool_and(held) held FROM draws GROUP BY ALL"
            )
            for file, rows in zip(files, ("NOT held", "held"), strict=True):
                written(file, f"SELECT user_id, item_id FROM log WHERE {rows}", connection.cursor())
    return files


def _zipf(users, items=50_000, mean_length=5.2):
    """Geometric history lengths, and popularity that falls with 1 / rank. The bestseller is in a third of them."""
    rng = np.random.default_rng(users)
    lengths = rng.geometric(1 / mean_length, users) + 1
    shares = np.cumsum(1 / np.arange(1, items + 1))
    ranks = np.searchsorted(shares, rng.random(lengths.sum()) * shares[-1])
    is_held = np.zeros(lengths.sum(), bool)
    is_held[np.cumsum(lengths) - 1] = True
    return {"user_id": np.repeat(np.arange(users), lengths), "item_id": rng.permutation(items)[ranks], "held": is_held}


def world_split(bench, demo, subscribers):
    """All the pairs of a demo's database, and an empty test file."""
    name, pairs = f"world-{subscribers}", "SELECT user_id, item_id FROM cf.interactions"
    return [
        written(bench.folder / f"{name}-{part}.parquet", f"{pairs} {limit}", duckdb.connect(demo, read_only=True))
        for part, limit in (("train", ""), ("test", "LIMIT 0"))
    ]


def unordered_csv(bench, rows, columns):
    """A log of a million users, in no order, in which nearly every pair is different."""
    log = """SELECT hash(n) % 1000000 AS user_id, hash(-n - 1) % 50000 AS item_id,
        make_timestamp((1700000000 + 3 * n) * 1000000) AS time FROM range($rows) AS numbers (n)"""
    file = bench.folder / f"unordered-{rows}-{len(columns)}.csv"
    return written(file, f"SELECT {', '.join(columns)} FROM ({log})", rows=rows)


def ratings_with_a_hub(bench, rows):
    """Each user rates item 0, one of 200 items and one of 200 others, from 1 to 5."""
    query = """
        SELECT n // 3 AS user_id, if(n % 3 = 0, 0, n % 3 + 2 * (hash(n) % 200)::BIGINT) AS item_id,
            1 + hash(-n - 1) % 5 AS rating
        FROM range($rows) AS numbers (n)"""
    return written(bench.folder / f"hub-{rows}.csv", query, rows=rows)


def timed_log(bench, rows):
    """A year of a shop with up to 50,000 items, in 100 tastes of unequal size.

    Users have from one to about 80 rows, 13 on average. Half are there from the start and the rest join during the
    year; all keep coming back. Six choices in ten follow the user's own taste. Half go to a taste's 250 staples, with
    a steep skew, and half to its 250 fashions, which are launched in turn and fade with a mean life of 14 days.
    """
    query = """
        WITH visitors AS (
            SELECT n, floor(-ln(chance(n, 0)) * $rows / 60)::BIGINT AS user_id FROM range($rows) AS numbers (n)
        ),
        visits AS (
            SELECT *, greatest(0, 600 * chance(user_id, 1) - 300) AS joined,
                joined + (364 - joined) * chance(n, 2) AS day,
                floor(100 * if(chance(n, 3) < 0.6, chance(user_id, 4), chance(n, 5)) ** 2) AS taste,
                floor(250 * chance(n, 6) ** 3) AS staple,
                250 + floor(250 * greatest(0, 60 + day + 14 * ln(chance(n, 6))) / 424) AS fashion
            FROM visitors
        )
        SELECT user_id, (500 * taste + if(chance(n, 7) < 0.5, staple, fashion))::INTEGER AS item_id,
            TIMESTAMP '2025-01-01' + to_seconds(floor(86400 * day)) AS time
        FROM visits"""
    connection = duckdb.connect()
    connection.execute("CREATE MACRO chance(n, draw) AS ((hash(8 * n + draw + 1) >> 24) + 0.5::DOUBLE) / 2 ** 40")
    return written(bench.folder / f"timed-{rows}.parquet", query, connection, rows=rows)
