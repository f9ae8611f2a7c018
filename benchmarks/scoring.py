"""Scores stored lists with plain queries that share nothing with cfduck, and makes the simple rivals' lists."""

from datetime import timedelta

import duckdb

TOP = 10
HORIZON = timedelta(days=28)
HALF_LIVES = (1, 3, 7, 14, 30, 90, 365)
# Enough of the chart for each user's list to be full once their own items are gone.
UNOWNED_BESTSELLERS = f"""
    SELECT user_id, item_id, place
    FROM (SELECT user_id, count(*) AS size FROM owned SEMI JOIN wanted USING (user_id) GROUP BY user_id)
    JOIN (
        SELECT item_id, row_number() OVER (ORDER BY sum(0.5 ** (age / ?)) DESC, item_id) AS place
        FROM owned GROUP BY item_id
    ) ON place <= size + {TOP}
    ANTI JOIN owned USING (user_id, item_id)"""


def recall(connection, lists, *parameters):
    """The mean over the users of the table `wanted` of the share of their items that `lists` has in its top ten."""
    query = f"""
        SELECT avg(recall) FROM (
            SELECT count(listed.item_id) / count(*) AS recall
            FROM wanted LEFT JOIN (FROM ({lists}) WHERE rank <= {TOP}) AS listed
                ON wanted.user_id = listed.user_id AND wanted.item_id::VARCHAR = listed.item_id::VARCHAR
            GROUP BY wanted.user_id
        )"""
    return connection.execute(query, parameters).fetchall()[0][0]


def file_recall(connection, file):
    """The recall of the lists in a cfduck database or a Parquet file."""
    if file.suffix == ".parquet":
        return recall(connection, "FROM read_parquet(?)", str(file))
    connection.execute("ATTACH $file AS scored (READ_ONLY)", {"file": str(file)})
    found = recall(connection, "FROM scored.cf.recommendations")
    connection.execute("DETACH scored")
    return found


def held_out(test):
    """A connection on which the rows of a test file are wanted."""
    connection = duckdb.connect()
    connection.execute("CREATE TABLE wanted AS FROM read_parquet(?)", [str(test)])
    return connection


class Month:
    """What returning customers bought in the 28 days from `cut`: the items new to them, or with `repeats` all."""

    def __init__(self, purchases, cut, repeats=False):
        self.purchases, self.cut = purchases, cut
        self.connection = duckdb.connect()
        self.connection.execute(
            """CREATE TABLE owned AS
            SELECT user_id, item_id, count(DISTINCT order_id) AS orders, (epoch($cut) - epoch(max(time))) / 86400 AS age
            FROM read_parquet($file) WHERE time < $cut GROUP BY user_id, item_id""",
            {"file": str(purchases), "cut": cut},
        )
        self.connection.execute(
            f"""CREATE TABLE wanted AS
            SELECT DISTINCT user_id, item_id FROM read_parquet($file) SEMI JOIN owned USING (user_id)
            {"" if repeats else "ANTI JOIN owned USING (user_id, item_id)"}
            WHERE time >= $cut AND time < $end""",
            {"file": str(purchases), "cut": cut, "end": cut + HORIZON},
        )

    def recall(self, file):
        return file_recall(self.connection, file)

    def items(self):
        return self.connection.execute("SELECT count(DISTINCT item_id) FROM owned").fetchall()[0][0]

    def bestsellers(self, half_life=float("inf")):
        """The recall of the items with the most buyers, each aged from their last purchase, less the user's own."""
        ranked = "SELECT *, row_number() OVER (PARTITION BY user_id ORDER BY place) AS rank"
        return recall(self.connection, f"{ranked} FROM ({UNOWNED_BESTSELLERS})", half_life)

    def half_life(self):
        """The one that did best in the 28 days before the cut."""
        return max(HALF_LIVES, key=Month(self.purchases, self.cut - HORIZON).bestsellers)

    def buy_again(self):
        """The recall of the user's own items by their orders, then by their buyers, filled with recent bestsellers."""
        lists = f"""
            SELECT *, row_number() OVER (
                PARTITION BY user_id ORDER BY orders DESC NULLS LAST, buyers DESC, age, place, item_id
            ) AS rank
            FROM (
                SELECT *, count(*) OVER (PARTITION BY item_id) AS buyers FROM owned
                UNION ALL BY NAME FROM ({UNOWNED_BESTSELLERS})
            )"""
        return recall(self.connection, lists, self.half_life())
