"""The stored macros, asked in plain DuckDB."""

from typing import Any, NamedTuple

import duckdb
import pandas as pd
import pytest
from generators import frame, planted_taste
from reference_events import Event
from support import (
    assert_same_in_the_oldest_duckdb,
    assert_same_lists,
    expected_list,
    frame_of,
    log_of,
    query,
    ratings_of,
    reference_of,
)

import cfduck

EVENTS = planted_taste(21, users=30, items=14, tastes=2, visits=4, basket=2)
ITEMS = sorted({event.item for event in EVENTS})
USERS = sorted({event.user for event in EVENTS})
CATALOGUE = pd.DataFrame(
    {
        "item": ITEMS,
        "name": [f"Item {item}" for item in ITEMS],
        "category": [f"all|kind {i % 2}" for i in ITEMS],
    }
)
POWERS = {"beta": 0.7, "gamma": 0.5, "delta": 0.2}
K = 3
LISTED = "SELECT item_id, score, source, because_item_id FROM cf."
MODELS = {
    "user": ("user", {}),
    "item, with a trend": ("item", {"trend": 14}),
    "hybrid, with repeats and a trend": ("hybrid", {"trend": 60, "repeats": True}),
    "next": ("next", {"window": 3}),
    "user, with rules and a trend": ("user", {"extend_with_rules": True, "trend": 30}),
}


class Fitted(NamedTuple):
    ask: Any
    reference: Any
    method: str
    trend: float | None

    def expected(self, user, top=5, method=None, **options):
        return expected_list(self.reference, user, method or self.method, K, top, trend=self.trend, **options)

    def for_items(self, items, seen=(), **options):
        """The list of somebody who chose these in turn. With no user neighbours, the items vote."""
        visitor = self.reference.with_visitor("visitor", dict.fromkeys(items, 1), seen)
        return self.expected(visitor, method="next" if self.method == "next" else "item", **options)


@pytest.fixture(scope="module", params=MODELS)
def fitted(request, tmp_path_factory):
    method, options = MODELS[request.param]
    path = tmp_path_factory.mktemp("macros") / "model.duckdb"
    cfduck.fit(frame(EVENTS), items=CATALOGUE, db=path, methods=method, k=K, top=5, **options, **POWERS)
    # A filter can shorten any list, so in a macro the rules always follow the scored items.
    reference = reference_of(EVENTS, method, top=99, **options, **POWERS)
    with duckdb.connect(path, read_only=True) as connection:
        yield Fitted(
            lambda sql, *values: connection.execute(sql, values).fetchall(), reference, method, options.get("trend")
        )


def assert_macros_give_the_stored_lists(ask):
    everybody = "SELECT user_id, list.* FROM cf.users, cf.recommend(user_id) AS list ORDER BY user_id, rank"
    assert ask(everybody) == ask("FROM cf.recommendations")
    places = ask("SELECT user_id, item_id, score, source FROM cf.recommendations")
    for user, item, score, source in {(place[3], place[0] % 2): place for place in places}.values():
        rows = ask("SELECT contribution, source, common FROM cf.explain(?, ?)", user, item)
        assert sum(contribution for contribution, _, _ in rows) == pytest.approx(score, abs=1e-13)
        assert {row[1] for row in rows} == {source}
        assert all((common is None) == (source in ("fallback", "again")) for _, _, common in rows)


def test_recommend_gives_the_stored_lists_and_contributions_sum_to_their_scores(fitted):
    assert_macros_give_the_stored_lists(fitted.ask)


def test_a_whole_ranking_with_and_without_repeats(fitted):
    for user, repeats in zip(USERS[:4], [True, False] * 2, strict=True):
        listed = fitted.ask(f"{LISTED}recommend(?, top := 99, repeats := ?)", user, repeats)
        assert listed == fitted.expected(user, 99, repeats=repeats)


def test_filters_apply_before_the_top(fitted):
    controls = {
        f"allow := {ITEMS[-4:]}": lambda item: item in ITEMS[-4:],
        f"deny := {[*map(str, ITEMS[:6]), 'unknown']}": lambda item: item not in ITEMS[:6],
        "category := 'kind 1'": lambda item: item % 2,
        "allow := []": lambda item: False,
    }
    for user, (control, passes) in zip(USERS, controls.items(), strict=False):
        expected = [row for row in fitted.expected(user, 99) if passes(row[0])][:3]
        assert fitted.ask(f"{LISTED}recommend(?, top := 3, {control})", user) == expected


def test_a_basket_is_a_visit_in_order(fitted):
    first, second, third = ITEMS[0], ITEMS[3], ITEMS[4]
    forwards, backwards = (
        fitted.ask(f"{LISTED}recommend_for(?)", basket)
        for basket in ([third, first, 5, second, third], [third, second, first])
    )
    assert forwards == fitted.for_items([first, second, third], repeats=False)
    assert backwards == fitted.for_items([third, second, first], repeats=False)
    assert (forwards != backwards) == (fitted.method == "next")


def test_an_ignored_item_stays_seen_and_the_other_items_vote(fitted):
    for user in [user for user in USERS if len(fitted.reference.liked[user]) > 2][:2]:
        first, *rest = fitted.reference.sequence(user)
        listed = fitted.ask(f"{LISTED}recommend(?, ignore := ?, repeats := false)", user, [first])
        expected = fitted.for_items(rest, [first], repeats=False)
        assert [row[:3] for row in listed] == [row[:3] for row in expected]
        # Reasons go by the stored method.
        reasons = [
            fitted.reference.reason("visitor", item, source, fitted.method, K) for item, _, source, _ in expected
        ]
        assert [row[3] for row in listed] == reasons


def test_arguments_that_say_nothing_change_nothing(fitted):
    nothing = "ignore := [5], top := NULL, repeats := NULL"
    assert fitted.ask(f"{LISTED}recommend(?, {nothing})", USERS[0]) == fitted.expected(USERS[0])


def test_an_unknown_user_gets_the_recent_list(fitted):
    assert fitted.ask(f"{LISTED}recommend('nobody')") == fitted.expected("nobody")


def test_similar_items(fitted):
    for item in ITEMS[:3]:
        expected = [row for row in fitted.reference.neighbours("item", item, K) if row[2] >= 2][:2]
        columns = "neighbour_id, similarity, common"
        assert fitted.ask(f"SELECT {columns} FROM cf.similar_items(?, top := 2, min_overlap := 2)", item) == expected


@pytest.mark.parametrize("rival", ["popular", "recent", "again"])
def test_a_stored_rival_answers_as_its_lists_do(rival):
    # Each of 40 users has an item of their own, so nobody has a neighbour who could say more than a rival.
    events = [Event(user, user, day) for user in range(40) for day in (1, 2)]
    events += [Event(user, 100, 1) for user in range(50, 60)] + [Event(user, 101, 20) for user in range(60, 63)]
    events += [Event(user, {"popular": 100, "recent": 101, "again": user}[rival], 25) for user in range(40)]
    options = {"repeats": rival == "again", "top": 1 + (rival == "again")}
    db = cfduck.run(frame(events), last=1, methods="item", similarity="cosine", k=K, trend=0, **options)
    assert query(db, "SELECT method, similarity, k FROM cf.run") == [(rival, None, None)]
    ((days,),) = query(db, "SELECT half_life FROM cf.contenders WHERE contender = 'recent'")
    reference = reference_of(events, "item", fallback=days, **options)
    assert_same_lists(db, reference, rival, None, days)
    assert_macros_give_the_stored_lists(lambda sql, *values: query(db, sql, *values))
    assert query(db, f"{LISTED}recommend(0, top := 9)") == expected_list(reference, 0, rival, None, 9, trend=days)
    visitor = reference.with_visitor("visitor", {0: 1})
    assert query(db, f"{LISTED}recommend_for([0], top := 3)") == expected_list(
        reference, visitor, "item", K, 3, repeats=False
    )
    events += [Event(user, 102, 40) for user in range(5, 20)]
    updated = cfduck.update(db, frame(events[-15:]))
    assert_same_lists(updated, reference_of(events, "item", fallback=days, **options), rival, None, days)


@pytest.mark.parametrize("fitted", ["hybrid, with repeats and a trend", "next"], indirect=True)
def test_a_callers_own_column_and_table_names_are_not_mistaken(fitted):
    ask = fitted.ask
    lateral = f"SELECT user_id, r.* FROM unnest({USERS[:3]}) AS mine (user_id), cf.recommend(user_id) AS r ORDER BY ALL"
    assert ask(lateral) == ask(f"FROM cf.recommendations WHERE user_id IN {USERS[:3]} ORDER BY ALL")
    named_alike = f"""SELECT r.* FROM (SELECT 'kind 1' AS category, {ITEMS[0]} AS item_id, {ITEMS[1]} AS item),
        cf.recommend_for([item_id], category := category, deny := [item]) AS r ORDER BY rank"""
    assert ask(named_alike) == ask(f"FROM cf.recommend_for({ITEMS[:1]}, category := 'kind 1', deny := {ITEMS[1:2]})")
    from_table = (
        f"WITH votes AS (SELECT {ITEMS[0]} AS item_id) FROM cf.recommend_for((SELECT list(item_id) FROM votes))"
    )
    assert ask(from_table) == ask("FROM cf.recommend_for(?)", ITEMS[:1])


def test_an_explanation_names_its_items_and_neighbours():
    log = log_of(a="AB", b="AC", c="BC", d="BC", e="Z")
    explained = "SELECT via_item_id, via_user_id, round(similarity, 4), common FROM cf.explain('a', 'C')"
    assert query(cfduck.fit(log), explained) == [("B", None, 0.6667, 2), ("A", None, 0.4082, 1)]
    assert query(cfduck.fit(log, methods="user", k=2), explained) == [
        (None, "b", 0.5, 1),
        (None, "c", 0.5, 1),
    ]
    for item, source in ("Z", "fallback"), ("A", "already chosen"):
        assert query("cfduck.duckdb", "SELECT source, contribution FROM cf.explain('a', ?)", item) == [(source, 0)]


def test_rules():
    db = cfduck.fit(log_of(a="AB", b="AB", c="A", d="AC", e="C"))
    rule = "SELECT support, confidence, lift FROM cf.rules WHERE antecedent_id = 'A' AND consequent_id = 'B'"
    assert query(db, rule) == [(2 / 5, 2 / 4, (2 / 4) / (2 / 5))]


def test_a_side_that_was_not_fitted_says_so():
    with pytest.raises(cfduck.CfduckError, match="no user neighbours"):
        cfduck.fit(log_of(a="AB", b="AB")).similar_users("a")


def test_ids_that_look_like_numbers_stay_apart():
    db = cfduck.fit(frame_of([("007", "1E5"), ("7", "100000"), ("x", "1E5"), ("x", "1.10")]), top=1)
    assert query(db, "SELECT item_id, source FROM cf.recommend('007')") == [("1.10", "neighbours")]
    assert query(db, "SELECT item_id, source FROM cf.recommend(7)") == [("1E5", "fallback")]


@pytest.mark.parametrize("method", ["next", "hybrid"])
def test_an_older_duckdb_without_cfduck_gives_the_same_answers(method):
    log = ratings_of(a={"A": 5, "B": 4}, b={"A": 5, "B": 3, "C": 4}, c={"B": 4, "C": 5, "D": 1}, d={"A": 4, "E": 5})
    log["time"] = pd.date_range("2026-01-01", periods=len(log))
    options = {"methods": method, "k": 2, "trend": 7, "repeats": method == "next", "extend_with_rules": True}
    # A fit of the same data keeps the sweep's tables.
    cfduck.sweep(log, **options)
    db = cfduck.fit(log, **options)
    calls = [
        "recommend('a', top := 3, deny := ['D'], ignore := ['B'])",
        "recommend('a', allow := ['C', 'E'], category := NULL, repeats := true)",
        "recommend_for(['A'])",
        "explain('a', 'C')",
        "similar_items('A')",
        *["similar_users('a')"] * (method == "hybrid"),
        "predict('a', 'C')",
        *(f"{name} ORDER BY ALL" for name in db.tables()),
    ]
    assert_same_in_the_oldest_duckdb(db, [f"FROM cf.{call}" for call in calls])


def test_ignoring_a_disliked_item_changes_nothing():
    log = ratings_of(a={"A": 5, "D": 1}, b={"A": 5, "B": 4, "C": 4}, c={"A": 4, "C": 5})
    db = cfduck.fit(log, methods="user")
    assert query(db, "FROM cf.recommend('a', ignore := ['D'])") == query(db, "FROM cf.recommend('a')")


def test_a_question_with_no_answer_says_why(study):
    with pytest.warns(cfduck.CfduckWarning, match="No item has the category 'metre'"):
        assert study.recommend(20001, category="metre").empty
    with pytest.raises(cfduck.CfduckError, match="takes one user"):
        study.recommend([20001, 20002])
