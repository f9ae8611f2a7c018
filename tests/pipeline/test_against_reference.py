"""Fits agree with the brute-force reference on seeded random logs full of twins and ties."""

import math
import random

import pandas as pd
import pytest
from generators import fashion_only, frame, planted_taste
from hypothesis import given, settings
from hypothesis import strategies as st
from reference_events import Event, recommender, rules
from support import assert_same_model, check_fit, close_to, events_of, log_of, query, random_pairs

import cfduck
from cfduck.steps import hubs

GENERAL = {"alpha": 0.3, "beta": 0.8, "gamma": 0.6, "delta": 0.2, "shrinkage": 1.5}
TIMED = planted_taste(1, users=40, items=24, days=90, tastes=3)


@pytest.mark.parametrize(
    ("method", "options"),
    [
        *((side, {"similarity": name}) for side in ("user", "item") for name in ("jaccard", "overlap", "confidence")),
        *((method, GENERAL) for method in ("user", "item", "hybrid")),
        ("user", {"similarity": "rare", "min_overlap": 2}),
        ("item", {"similarity": "walk", "min_overlap": 2}),
        ("hybrid", {"similarity": "overlap", "user_share": 0.3}),
        ("hybrid", {"similarity": "cosine", "vote": "frequency"}),
        ("user", {"vote": "frequency"}),
    ],
    ids=str,
)
def test_similarities_and_votes(method, options):
    check_fit(events_of(random_pairs(f"{method}{options}", longest=7)), method, 3, **options)


@settings(max_examples=10)
@given(
    rows=st.lists(st.tuples(st.integers(1, 9), st.integers(1, 6), st.sampled_from([0, 3, 25])), min_size=1),
    method=st.sampled_from(["user", "item", "hybrid", "next"]),
    k=st.integers(1, 9),
    powers=st.fixed_dictionaries({name: st.sampled_from([0, 0.5, 1]) for name in GENERAL}),
    trend=st.sampled_from([None, 7]),
    repeats=st.booleans(),
)
def test_any_small_log(rows, method, k, powers, trend, repeats):
    check_fit(events_of(rows), method, k, trend=trend, repeats=repeats, **powers)


def test_a_tie_goes_to_the_lower_index_even_against_a_twin():
    db = cfduck.fit(log_of(u1="ABC", u2="AB", u3="AB"), methods="user", similarity="overlap", k=1)
    assert query(db, "SELECT user_id, neighbour_id FROM cf.user_neighbours ORDER BY ALL") == [
        ("u1", "u2"),
        ("u2", "u1"),
        ("u3", "u1"),
    ]


def test_twins_that_a_tying_stranger_parts_get_different_lists():
    db = cfduck.fit(log_of(u1="AB", u2="ABC", u3="AB", u4="AB"), methods="user", similarity="overlap", k=1)
    listed = "SELECT user_id, source FROM cf.recommendations ORDER BY ALL"
    assert query(db, listed) == [("u1", "neighbours"), ("u3", "fallback"), ("u4", "fallback")]
    for user, source in query(db, listed):
        assert query(db, "SELECT source FROM cf.recommend(?)", user) == [(source,)]


@pytest.mark.parametrize(("method", "trend"), [("user", None), ("item", 7)])
def test_rules_extend_short_lists(method, trend):
    events = fashion_only(3, users=40, items=20, visits=2, basket=2)
    db = check_fit(events, method, 2, extend_with_rules=True, trend=trend)
    assert query(db, "SELECT count(*) FROM cf.recommendations WHERE source = 'rules'")[0][0] > 5


def test_items_within_their_category():
    events = events_of(random_pairs(4))
    categories = {event.item: f"kind {event.item % 3}" for event in events}
    catalogue = pd.DataFrame(categories.items(), columns=["item", "category"])
    db = cfduck.fit(frame(events), items=catalogue, within_category=True, gamma=0.5, k=3)
    assert_same_model(db, recommender(events, categories=categories, gamma=0.5), "item", 3)


@pytest.mark.parametrize("options", [{}, {"similarity": "pearson"}, {"order": "visit"}, {"methods": "next"}])
def test_no_neighbour_or_rule_spans_two_categories(options):
    rng = random.Random(1)
    rows = [(user, item, rng.randint(1, 5), item, user) for user in range(30) for item in rng.sample(range(12), 6)]
    log = pd.DataFrame(rows, columns=["user", "item", "rating", "position", "visit"])
    catalogue = pd.DataFrame({"item": range(12), "category": ["even", "odd"] * 6})
    db = cfduck.fit(log, items=catalogue, within_category=True, **options)
    assert query(db, "SELECT DISTINCT (item_id - neighbour_id) % 2 FROM cf.item_neighbours") == [(0,)]
    assert query(db, "SELECT DISTINCT (antecedent_id - consequent_id) % 2 FROM cf.rules") == [(0,)]


@pytest.mark.parametrize("options", [{"delta": 0.2}, {"extend_with_rules": True}])
def test_compared_ratings_can_offer_an_item_that_nobody_liked(options):
    # Y and Z are above their means for a, and below them for b; c likes Y alone.
    rows = [("a", "Y", 5), ("a", "Z", 2), ("b", "Y", 3), ("b", "Z", 1), ("c", "Y", 4)]
    db = cfduck.fit(pd.DataFrame(rows, columns=["user", "item", "rating"]), similarity="pearson", **options)
    listed = "SELECT item_id, round(score, 6), source FROM cf.recommendations WHERE user_id = 'c'"
    assert query(db, listed) == [("Z", 1, "neighbours")]


@pytest.mark.parametrize(("method", "counts"), [("user", "raw"), ("item", "sqrt"), ("hybrid", "log"), ("next", "raw")])
def test_strength_from_events_counts_and_age(method, counts):
    rng = random.Random(counts)
    events = [event._replace(count=rng.choice([1, 4])) for event in TIMED]
    log = frame(TIMED, event=["view" if event.count == 1 else "purchase" for event in events])
    options = {"counts": counts, "half_life": 20}
    db = cfduck.fit(log, methods=method, k=3, event_weights={"view": 1, "purchase": 4}, **options)
    assert_same_model(db, recommender(events, method=method, fallback=14, **options), method, 3)


@pytest.mark.parametrize(("method", "vote"), [("user", "rating"), ("item", "rating"), ("next", "similarity")])
def test_dislikes_and_voting_by_rating(method, vote):
    ratings = {event[:2]: random.Random(str(event[:2])).randint(1, 5) for event in TIMED}
    events = [event._replace(rating=ratings[event[:2]]) for event in TIMED]
    db = cfduck.fit(frame(events), methods=method, k=3, vote=vote, trend=30, repeats=method == "item")
    approvals = {pair: (rating - 1) / 4 for pair, rating in ratings.items()}
    reference = recommender(
        events, method=method, vote=vote, approvals=approvals, fallback=30, repeats=method == "item"
    )
    assert_same_model(db, reference, method, 3, trend=30)


@pytest.mark.parametrize(
    ("method", "options"),
    [
        ("user", {"trend": 7}),
        ("hybrid", {"trend": 60, "repeats": True}),
        ("item", {"repeats": True, "catalogue_order": True}),
        ("next", {}),
        ("next", {"window": 2, "gap_power": 1.5, "trend": 14, "min_overlap": 2, "delta": 0.3}),
    ],
    ids=str,
)
def test_trends_repeats_and_what_comes_next(method, options):
    check_fit(TIMED, method, 6, top=12, **options)


def test_only_the_latest_twenty_items_say_what_comes_next():
    events = planted_taste(2, users=8, items=70, visits=40, pull=1)
    assert max(map(len, recommender(events).histories.values())) > 30
    check_fit(events, "next", 8, top=20)


def test_positions_order_a_history_and_are_no_calendar():
    events = [event._replace(time=place % 97) for place, event in enumerate(TIMED)]
    log = pd.DataFrame([event[:3] for event in events], columns=["user", "item", "position"])
    db = cfduck.fit(log, methods="next", k=4, repeats=True)
    assert_same_model(db, recommender(events, method="next", repeats=True, now=None), "next", 4)


def test_a_user_based_reason_is_the_nearest_own_item_that_three_users_chose_with_it():
    db = check_fit(planted_taste(4, users=70, items=24, tastes=3), "user", 5)
    reasons = "SELECT count(because_item_id), count(*) FROM cf.recommendations WHERE source = 'neighbours'"
    ((given_, places),) = query(db, reasons)
    assert 50 < given_ < places


@pytest.mark.parametrize("in_orders", [False, True])
def test_rules_are_kept_by_confidence_whatever_the_lists_use(in_orders):
    # One order has more items than an item keeps rules.
    events = TIMED + [Event(99, 100 + item, 5) for item in range(110)]
    # A user's orders of one week are one.
    events = [event._replace(order=f"{event.user}-{event.time // 7}") for event in events] if in_orders else events
    db = check_fit(events, "item", 2, similarity="rare", repeats=True)
    columns = "antecedent_id, consequent_id, common, support, confidence, lift"
    expected = rules(events, recommender(events).order)
    assert query(db, f"SELECT {columns} FROM cf.rules ORDER BY ALL") == close_to(expected)


@pytest.mark.parametrize(
    ("most", "options"),
    [
        (6, {"similarity": "cosine"}),
        (6, GENERAL),
        (14, {"similarity": "jaccard"}),
        (14, {"similarity": "overlap"}),
        (26, {"beta": 0, "min_overlap": 2}),
        (26, {"similarity": "cosine"}),
        (48, GENERAL),
        (48, {"similarity": "confidence"}),
    ],
    ids=str,
)
def test_hubs_change_nothing(monkeypatch, most, options):
    for name in "SHORTEST_HUB", "FEWEST_PAIRS", "LENGTH_PER_NEIGHBOUR":
        monkeypatch.setattr(hubs, name, 0)
    monkeypatch.setattr(hubs, "MOST_HUBS", most)
    monkeypatch.setattr(hubs, "_affordable_rows", lambda *_: math.inf if most > 6 else 400)
    combined = []
    monkeypatch.setattr(
        hubs, "_combine", lambda *given, real=hubs._combine: combined.append(real(*given)) or combined[-1]
    )
    check_fit(events_of(random_pairs(most, users=120, items=60, longest=8)), "hybrid", 3, **options)
    assert True in combined
