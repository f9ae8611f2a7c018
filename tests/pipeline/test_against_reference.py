"""Whole runs agree with the brute-force reference on seeded random logs full of ties."""

import math
import random

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import Recommender
from support import frame_of, query, random_pairs, records

import cfduck
from cfduck.steps import hubs

POWERS = {
    "cosine": {},
    "jaccard": {"jaccard": True},
    "overlap": {"alpha": 0, "beta": 0},
    "confidence": {"alpha": 1, "beta": 0},
}
GENERAL = {"alpha": 0.3, "beta": 0.8, "gamma": 0.6, "delta": 0.2, "shrinkage": 1.5}


def histories_of(pairs, strength=lambda pair: 1):
    histories = {}
    for user, item in pairs:
        histories.setdefault(user, {})[item] = strength((user, item))
    return histories


def assert_same_model(db, reference, method, k, top):
    for side in ("item",) if method == "item" else ("user", "item"):
        expected = [
            (entity, rank, *neighbour)
            for entity in sorted(reference.vectors[side])
            for rank, neighbour in enumerate(reference.neighbours(side, entity, k), 1)
        ]
        columns = f"{side}_id, rank, neighbour_id, similarity, common"
        assert query(db, f"SELECT {columns} FROM cf.{side}_neighbours ORDER BY ALL") == expected
    expected = [
        (user, rank, *row)
        for user in sorted(reference.histories)
        for rank, row in enumerate(reference.ranking(user, method, k)[:top], 1)
    ]
    assert query(db, "SELECT user_id, rank, item_id, score, source FROM cf.recommendations") == expected


def check_fit(pairs, method, k, options, same_as, log=None, strength=lambda pair: 1):
    log = frame_of(pairs) if log is None else log
    db = cfduck.fit(log, methods=method, k=k, top=4, **options)
    reference = Recommender(histories_of(pairs, strength), sorted({item for _, item in pairs}), **same_as)
    assert_same_model(db, reference, method, k, 4)


@pytest.mark.parametrize("method", ["user", "item", "hybrid"])
@pytest.mark.parametrize("similarity", POWERS)
def test_named_similarities(method, similarity):
    check_fit(random_pairs(similarity + method), method, 4, {"similarity": similarity}, POWERS[similarity])


@pytest.mark.parametrize("method", ["user", "item", "hybrid"])
@pytest.mark.parametrize("options", [GENERAL, {"min_overlap": 2}, {"vote": "frequency"}], ids=str)
def test_options(method, options):
    check_fit(random_pairs(method, longest=7), method, 3, options, options)


@settings(max_examples=15)
@given(
    pairs=st.sets(st.tuples(st.integers(1, 9), st.integers(1, 6)), min_size=1, max_size=30),
    method=st.sampled_from(["user", "item", "hybrid"]),
    k=st.integers(1, 9),
    powers=st.fixed_dictionaries({name: st.sampled_from([0, 0.5, 1]) for name in GENERAL}),
)
def test_any_small_log(pairs, method, k, powers):
    check_fit(sorted(pairs), method, k, powers, powers)


@pytest.mark.parametrize("method", ["user", "item"])
def test_rules_extend_short_lists(method):
    check_fit(random_pairs(3, items=20, longest=3), method, 2, {"extend_with_rules": True}, {"extend_below": 4})
    assert query("cfduck.duckdb", "SELECT count(*) FROM cf.recommendations WHERE source = 'rules'")[0][0] > 5


def test_items_within_their_category():
    pairs = random_pairs(4)
    categories = {item: f"kind {item % 3}" for _, item in pairs}
    catalogue = pd.DataFrame(categories.items(), columns=["item", "category"])
    options = {"items": catalogue, "within_category": True, "gamma": 0.5}
    check_fit(pairs, "item", 3, options, {"categories": categories, "gamma": 0.5})


@pytest.mark.parametrize("method", ["user", "item"])
@pytest.mark.parametrize(
    ("counts", "damped"), [("raw", float), ("sqrt", math.sqrt), ("log", lambda w: math.log2(1 + w))]
)
def test_strength_from_events_counts_and_age(method, counts, damped):
    rng, pairs = random.Random(counts), random_pairs(counts)
    weights = {"view": 1, "purchase": 4}
    events = [
        (*pair, rng.choice(list(weights)), rng.choice([1, 11, 21])) for pair in pairs for _ in range(rng.randint(1, 3))
    ]

    def strength(pair):
        own = [event for event in events if event[:2] == pair]
        decay = 0.5 ** ((21 - max(day for *_, day in own)) / 20)
        return round(damped(sum(weights[kind] for _, _, kind, _ in own)) * decay * 2**15) / 2**15

    log = pd.DataFrame([(*e[:3], f"2026-03-{e[3]:02}") for e in events], columns=["user", "item", "event", "time"])
    options = {"event_weights": weights, "counts": counts, "half_life": 20}
    check_fit(pairs, method, 3, options, {}, log, strength)


@pytest.mark.parametrize("method", ["user", "item"])
@pytest.mark.parametrize("vote", ["similarity", "rating"])
def test_dislikes_and_voting_by_rating(method, vote):
    rng, pairs = random.Random(5), random_pairs(5)
    ratings = {pair: rng.randint(0, 4) for pair in pairs}
    log = frame_of(pairs).assign(rating=list(ratings.values()))
    approvals = {pair: rating / 4 for pair, rating in ratings.items() if vote == "rating"}
    same_as = {"vote": vote, "approvals": approvals}
    check_fit(pairs, method, 3, {"vote": vote}, same_as, log, lambda pair: int(ratings[pair] >= 2))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("options", [{}, {"jaccard": True}, GENERAL, {"beta": 0, "min_overlap": 2}], ids=str)
def test_hubs_change_nothing(monkeypatch, seed, options):
    for name in "SHORTEST_HUB", "FEWEST_PAIRS", "LENGTH_PER_NEIGHBOUR":
        monkeypatch.setattr(hubs, name, 0)
    monkeypatch.setattr(hubs, "MOST_HUBS", (6, 14, 26, 48)[seed])
    monkeypatch.setattr(hubs, "_affordable_rows", lambda *_: math.inf if seed else 400)
    combined = []
    monkeypatch.setattr(
        hubs, "_combine", lambda *given, real=hubs._combine: combined.append(real(*given)) or combined[-1]
    )
    given = {"similarity": "jaccard"} if "jaccard" in options else options
    check_fit(random_pairs(seed, users=120, items=60, longest=8), "hybrid", 3, given, options)
    assert True in combined


@pytest.mark.parametrize("seed", range(6))
def test_sweep_with_several_held_out_items_and_cold_users(seed):
    rng, pairs = random.Random(seed), random_pairs(seed, items=16, longest=8)
    held = set(rng.sample(pairs, len(pairs) // 3))
    training = [pair for pair in pairs if pair not in held]
    ratings = {pair: rng.choice([1, 4, 5, 5]) if seed % 2 else 5 for pair in pairs}
    catalogue = rng.sample(sorted({item for _, item in pairs} | {998, 999}), len({i for _, i in pairs}) + 2)
    shared = {"catalogue_order": seed % 3 == 0} | (GENERAL if seed > 3 else {})

    def rated(rows):
        return frame_of(rows).assign(rating=[ratings[pair] for pair in rows])

    db = cfduck.sweep(
        rated(training),
        test=rated(sorted(held)),
        items=pd.DataFrame({"item": catalogue}),
        methods="user,item,hybrid",
        similarity="cosine",
        k=[1, 3, 30],
        top=4,
        extend_with_rules=seed == 2,
        **shared,
    )
    histories = histories_of(training, lambda pair: int(ratings[pair] > 2))
    reference = Recommender(histories, catalogue, extend_below=4 * (seed == 2), **shared)
    held_out = {user: [i for u, i in held if u == user and ratings[u, i] > 2] for user, _ in held}
    rows = records(db, "sweep", "setting")
    assert [row["method"] for row in rows] == [
        "popular",
        "fallback",
        *["user"] * 3,
        *["item"] * 3,
        *["hybrid"] * 3,
    ]
    for row in rows:
        expected = reference.measures(held_out, row["method"], row["k"], 4)
        assert {name: row[name] for name in expected} == pytest.approx(expected, abs=1e-8), row
