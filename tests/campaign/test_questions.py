"""Audiences, same-order pairs, the macros' two traps, and the caller's DataFrames."""

import math
from collections import Counter, defaultdict

import duckdb
import pandas as pd
import pytest
from generators import frame, planted_taste
from support import assert_same_in_the_oldest_duckdb, cfduck_command, close_to, log_of, query, reference_of

import cfduck

EVENTS = [e._replace(order=f"{e.user}/{e.time}") for e in planted_taste(5, users=30, items=16, visits=3, pull=5)]
ITEMS = sorted({event.item for event in EVENTS})
K = 3
CALLS = {
    "recommend": "1",
    "recommend_for": "[]",
    "explain": "1, 100",
    "similar_items": "100",
    "similar_users": "1",
    "audience": "100",
    "bought_together": "100",
}


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return cfduck.fit(frame(EVENTS), db=tmp_path_factory.mktemp("shop") / "shop.duckdb", methods="user", k=K, trend=7)


def audience_by_hand(reference, item, weight_of):
    rows = []
    for user, history in sorted(reference.histories.items()):
        if item not in history:
            score = sum(math.ceil(weight_of(user, own) * 2**30) for own in history) / 2**30
            rows.append((user, score, "neighbours" if score else "fallback"))
    return sorted(rows, key=lambda row: (-row[1], 0 if row[1] else -len(reference.histories[row[0]])))


def test_an_audience_is_scored_by_the_items_neighbours_and_filled_by_activity(shop):
    reference, sources = reference_of(EVENTS, "user", trend=7), set()
    for item in ITEMS:
        near = {other: similarity for other, similarity, _ in reference.neighbours("item", item, K)}
        expected = audience_by_hand(reference, item, lambda user, own, near=near: near.get(own, 0))[:20]
        assert query(shop, "SELECT user_id, score, source FROM cf.audience(?, top := 20)", item) == expected
        sources |= {source for *_, source in expected}
    assert sources == {"neighbours", "fallback"}


def test_under_next_an_audience_is_those_whose_latest_items_lead_to_the_item():
    db, reference = cfduck.fit(frame(EVENTS), methods="next", k=K), reference_of(EVENTS, "next")
    for item in ITEMS[:4]:

        def vote(user, own, item=item):
            votes, unit = reference.votes(user, "next", K)
            return sum(points for voted, points, by in votes if (voted, by) == (item, own)) / unit

        found = query(db, "SELECT user_id, score, source FROM cf.audience(?)", item)
        assert found == close_to(audience_by_hand(reference, item, vote), 1e-8)


def test_an_audience_with_repeats_starts_with_its_buyers_but_never_has_one_who_disliked_it():
    rows = [("a", "A", 5), ("a", "B", 5), ("b", "B", 5), ("c", "A", 1), ("c", "B", 5), ("d", "C", 5)]
    db = cfduck.fit(pd.DataFrame(rows, columns=["user", "item", "rating"]), items=pd.DataFrame({"item": ["New"]}))
    listed = db.audience("A", repeats=True)
    assert list(zip(listed.user_id, listed.source, strict=True)) == [
        ("a", "again"),
        ("b", "neighbours"),
        ("d", "fallback"),
    ]
    assert cfduck.audience(db, "A").user_id.tolist() == ["b", "d"]
    assert db.audience("New", top=2).user_id.tolist() == ["a", "b"]
    with pytest.raises(cfduck.CfduckError, match="item 'Z' is unknown"):
        db.audience("Z")


def test_bought_together_counts_orders(shop):
    orders = defaultdict(set)
    for event in EVENTS:
        orders[event.order].add(event.item)
    having, index = Counter(i for items in orders.values() for i in items), reference_of(EVENTS, "user").order
    for item in ITEMS:
        common = Counter(other for items in orders.values() if item in items for other in items - {item, ITEMS[0]})
        expected = [
            (
                rank,
                other,
                common[other],
                common[other] / having[item],
                common[other] * len(orders) / having[item] / having[other],
            )
            for rank, other in enumerate(sorted(common, key=lambda other: (-common[other], index.index(other)))[:4], 1)
        ]
        asked = "SELECT * EXCLUDE (name) FROM cf.bought_together(?, top := 4, deny := ?)"
        assert query(shop, asked, item, ITEMS[:1]) == close_to(expected)


@pytest.mark.parametrize("command", ["audience", "together"])
def test_the_command_and_the_function_agree(shop, command):
    printed = cfduck_command(command, shop.path, 100, "--top", 3, "--format", "csv").stdout.splitlines()
    expected = getattr(cfduck, command)(shop, 100, top=3)
    assert [line.split(",")[1] for line in printed[1:]] == expected.iloc[:, 1].astype(str).tolist() != []


def test_bought_together_needs_orders():
    db = cfduck.fit(log_of(a="AB", b="AB"))
    with pytest.raises(cfduck.CfduckError, match=r"no orders.*--order"):
        db.bought_together("A")
    with pytest.raises(duckdb.Error, match="no orders"):
        query(db, "SELECT count(*) FROM cf.bought_together('A')")


@pytest.mark.parametrize("macro", CALLS)
def test_a_lateral_join_gives_what_single_calls_do(shop, macro):
    name, ids = ("user_id", [1, 2, 3]) if CALLS[macro] in ("1", "1, 100") else ("item_id", ITEMS[:3])
    call = f"cf.{macro}(" + {"[]": "[{}])", "1, 100": "{}, 103)"}.get(CALLS[macro], "{}, top := 4)")
    lateral = f"SELECT mine.{name}, r.* FROM unnest({ids}) AS mine ({name}), {call.format(name)} AS r"
    single = [(one, *row) for one in ids for row in query(shop, f"FROM {call.format(one)}")]
    assert Counter(query(shop, lateral)) == Counter(single) != Counter()


@pytest.mark.parametrize("call", ["recommend(1", "recommend_for([100]", "similar_items(100", "bought_together(100"])
def test_an_empty_stock_table_allows_nothing_and_denies_nothing(shop, call):
    stock, everything = "(SELECT list(item_id) FROM cf.items WHERE FALSE)", query(shop, f"FROM cf.{call})")
    assert query(shop, f"FROM cf.{call}, allow := {stock})") == []
    assert query(shop, f"FROM cf.{call}, deny := {stock})") == everything != []
    assert query(shop, f"FROM cf.{call}, allow := ?)", None) == everything


def test_an_attached_files_macros_never_answer_from_another_model(shop):
    other = cfduck.fit(frame(EVENTS[:-1]), methods="user", k=K, trend=7)
    rules, own = query(shop, "FROM cf.rules ORDER BY ALL"), query(shop, "FROM cf.recommend(1)")
    with duckdb.connect(other.path, read_only=True) as connection:
        connection.execute(f"ATTACH '{shop.path}' AS old (READ_ONLY)")
        for macro, arguments in CALLS.items():
            with pytest.raises(duckdb.Error, match="Run USE"):
                connection.execute(f"SELECT count(*) FROM old.cf.{macro}({arguments})").fetchall()
        assert connection.execute("FROM old.cf.rules ORDER BY ALL").fetchall() == rules
        assert connection.execute("USE old; FROM cf.recommend(1)").fetchall() == own


def test_the_same_rows_give_the_same_macros(shop):
    again = cfduck.fit(frame(EVENTS[::-1]), methods="user", k=K, trend=7, threads=1)
    texts = "SELECT function_name, macro_definition FROM duckdb_functions() WHERE schema_name = 'cf' ORDER BY ALL"
    assert query(again, texts) == query(shop, texts)


def test_an_older_duckdb_answers_alike(shop):
    calls = [f"FROM cf.{macro}({arguments})" for macro, arguments in CALLS.items()]
    calls += [
        "FROM cf.recommend(1, allow := (SELECT list(item_id) FROM cf.items WHERE FALSE))",
        # DuckDB 1.4 cannot flatten the scoring macros into a lateral join.
        *(
            f"FROM range(100, 102) AS mine (item_id), cf.{call} ORDER BY ALL"
            for call in ("audience(item_id)", "bought_together(item_id)", "similar_items(item_id)")
        ),
    ]
    assert_same_in_the_oldest_duckdb(shop, calls)


def test_sql_joins_the_callers_frames(shop):
    stock = pd.DataFrame({"item_id": ITEMS[:2]})
    joined = "SELECT item_id FROM cf.items JOIN stock USING (item_id) WHERE item_id >= $least ORDER BY ALL"
    with shop:
        assert shop.sql(joined, least=0).item_id.tolist() == stock.item_id.tolist()
        assert shop.sql(joined, least=0, stock=stock[1:]).item_id.tolist() == ITEMS[1:2]
        relation = duckdb.sql(f"SELECT {ITEMS[3]} AS item_id")
        assert len(shop.sql("FROM mine UNION ALL FROM mine", mine=relation)) == 2
        with pytest.raises(cfduck.CfduckError, match="mine"):
            shop.sql("FROM mine")


def test_a_table_of_the_database_wins_over_a_variable():
    db = cfduck.fit(log_of(a="AB"))
    with duckdb.connect(db.path) as connection:
        connection.execute("CREATE TABLE Stock AS SELECT 1 AS n")
    stock = pd.DataFrame({"n": [2]})
    assert (db.sql("FROM stock").n[0], db.sql("FROM stock", stock=stock).n[0]) == (1, 2)
