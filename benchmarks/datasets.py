"""The public data, whole and cut. Each file is made once in the work folder, before any timing."""

from pathlib import Path

import duckdb

LOGS = {
    "retail": "online-retail/orders.csv.gz",
    "groceries": "groceries/transactions.parquet",
    "beauty": "amazon-sequences/beauty.parquet",
    "sports": "amazon-sequences/sports.parquet",
    "movielens": "movielens-small/ratings.csv",
    "gowalla": "gowalla/train.parquet",
}
# For each shop: its rows as they stand, their time, and the purchases among them.
SHOPS = {
    "retail": (
        "read_csv($log, all_varchar = true)",
        "InvoiceDate::TIMESTAMP",
        """CustomerID::DOUBLE::BIGINT AS user_id, trim(StockCode) AS item_id, InvoiceNo AS order_id
        FROM lines WHERE CustomerID IS NOT NULL AND Quantity::BIGINT > 0""",
    ),
    "groceries": (
        "read_parquet($log)",
        "transaction_timestamp",
        "household_id AS user_id, product_id AS item_id, basket_id AS order_id FROM lines WHERE quantity > 0",
    ),
}


def written(file, query, connection=None, **parameters):
    """`file`, with the rows of `query` unless it is there already. An interrupted write leaves no such file."""
    if not file.exists():
        draft = file.with_name(f"draft-{file.name}")
        with connection or duckdb.connect() as writer:
            writer.execute("SET enable_progress_bar = false")
            writer.execute(f"COPY ({query}) TO $file", parameters | {"file": str(draft)})
        draft.rename(file)
    return file


def log(bench, name):
    return Path(bench.options.data) / LOGS[name]


def published_split(bench, name):
    """The training file and the test file that come with the data."""
    folder = log(bench, name).parent
    return folder / "train.parquet", folder / "test.parquet"


def purchases(bench, shop):
    """A shop's lines with a customer and a positive quantity: time, user_id, item_id, order_id."""
    rows, time, columns = SHOPS[shop]
    query = f"WITH lines AS (FROM {rows}) SELECT {time} AS time, {columns}"
    return written(bench.folder / f"{shop}-purchases.parquet", query, log=str(log(bench, shop)))


def lines_before(bench, shop, cut):
    """A shop's export as it stood at midnight, uncleaned and in its own format."""
    rows, time, _ = SHOPS[shop]
    source = log(bench, shop)
    file = bench.folder / f"{shop}-before-{cut}{source.suffixes[0]}"
    return written(file, f"FROM {rows} WHERE {time} < $cut", log=str(source), cut=cut)


def purchases_before(bench, shop, cut):
    query = "SELECT user_id, item_id, time FROM read_parquet($log) WHERE time < $cut"
    file = bench.folder / f"{shop}-purchases-before-{cut}.parquet"
    return written(file, query, log=str(purchases(bench, shop)), cut=cut)


def last_order_split(bench, shop):
    """Pairs with no times; each customer's last order of new products is the test."""
    marked = """
        SELECT user_id, item_id, min(time) AS first,
            first = max(first) OVER own AND first > min(first) OVER own AS held
        FROM read_parquet($log) GROUP BY user_id, item_id WINDOW own AS (PARTITION BY user_id)"""
    return _split(bench, shop, marked, "user_id, item_id", purchases(bench, shop))


def last_item_split(bench, name):
    marked = "SELECT *, position = max(position) OVER (PARTITION BY user_id) AS held FROM read_parquet($log)"
    return _split(bench, name, marked, "user_id, item_id, position", log(bench, name))


def _split(bench, name, marked, columns, source):
    return tuple(
        written(
            bench.folder / f"{name}-{part}.parquet", f"SELECT {columns} FROM ({marked}) WHERE {rows}", log=str(source)
        )
        for part, rows in (("train", "NOT held"), ("test", "held"))
    )
