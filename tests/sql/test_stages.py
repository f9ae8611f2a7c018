"""Each SQL stage on a tiny case worked by hand: rows in, rows out."""

import math

import pytest

from cfduck.runtime.engine import Engine
from cfduck.runtime.statements import statement

UNIT = 2**30
COSINE = {"alpha": 0.5, "beta": 0.5, "gamma": 0, "shrinkage": 0, "jaccard": False, "is_binary": True}
BATCH = {
    "first": 0,
    "last": 9,
    "unit": UNIT,
    "overlap_unit": UNIT,
    "min_overlap": 1,
    "step": 8,
    "packed": True,
}


@pytest.fixture
def engine():
    return Engine.connect()


def given(engine, table, columns, *rows):
    values = ", ".join(repr(row).replace("None", "NULL").replace(",)", ")") for row in rows)
    engine.execute(f"CREATE OR REPLACE TABLE {table} AS FROM (VALUES {values}) AS given ({columns})")


def result(engine, *files, columns="*", **parameters):
    rows = engine.execute(f"SELECT {columns} FROM ({statement(*files)}) ORDER BY ALL", **parameters)
    return [tuple(row.values()) for row in rows]


def given_vectors(engine):
    """Entity 0 has features 7 and 8, entity 1 has 7, and entity 2 has 7, 8 and 9."""
    rows = [(0, 7, 3), (0, 8, 2), (1, 7, 3), (2, 7, 3), (2, 8, 2), (2, 9, 1)]
    given(engine, "vectors", "entity, feature, holders, value, copies", *((*row, 1, 1) for row in rows))
    for name in "postings", "own_probes":
        engine.view(name, "vectors")
    engine.create("neighbours/sizes", **COSINE)


def test_split_remaining(engine):
    given(engine, "splittable", "user_index, item_key", (0, 1), (0, 2), (1, 2))
    given(engine, "held_out", "user_index, item_key", (0, 2))
    assert result(engine, "split/remaining") == [(0, 1), (1, 2)]


def test_frame_tastes(engine):
    given(
        engine,
        "rows",
        "user_index, item_key, weight, rating, day",
        (0, 0, 3, 5, 0),
        (0, 1, 1, 2, 10),
        (0, 2, 1, 3, 10),
    )
    engine.view("fitted", "(SELECT *, make_timestamp(day * 86400000000) AS last_time FROM rows)")
    parameters = {"counts": "log", "half_life": 5, "latest": 864000, "low": 1, "high": 5, "by_rating": True}
    # log2(1 + 3) halves twice; a 2 is below the middle; the middle itself is liked.
    assert result(engine, "frame/tastes", **parameters) == [(0, 0, 0.5, 1), (0, 1, 0, 0.25), (0, 2, 1, 0.5)]


def test_neighbours_pairs(engine):
    given_vectors(engine)
    columns = f"entity, neighbour, round(overlap / {UNIT}, 6), common"
    pairs = result(engine, "neighbours/pairs", "neighbours/matches", columns=columns, **COSINE | BATCH | {"gamma": 1})
    assert pairs[:3] == [(0, 0, 0.833333, 2), (0, 1, 0.333333, 1), (0, 2, 0.833333, 2)]


@pytest.mark.parametrize(
    ("jaccard", "expected"), [(False, [2 / math.sqrt(6), 1 / math.sqrt(2)]), (True, [2 / 3, 1 / 2])]
)
def test_neighbours_nearest(engine, jaccard, expected):
    given_vectors(engine)
    given(engine, "twins", "entity, twin, place", (0, 5, 1), (2, 3, 1), (2, 4, 2))
    files, parameters = (
        ("neighbours/nearest", "neighbours/matches", "neighbours/pairs"),
        COSINE | BATCH | {"last": 0, "jaccard": jaccard},
    )
    points = [round(similarity * UNIT) for similarity in expected]
    columns = "rank, neighbour, points"
    assert result(
        engine, *files, "neighbours/closest as ranked", columns=columns, k=2, has_twins=False, **parameters
    ) == [
        (1, 2, points[0]),
        (2, 1, points[1]),
    ]
    assert result(
        engine, *files, "neighbours/with_twins as ranked", columns=columns, k=3, has_twins=True, **parameters
    ) == [
        (1, 5, UNIT),
        (2, 2, points[0]),
        (3, 3, points[0]),
    ]


def test_neighbours_batches(engine):
    given(engine, "work", "entity, work", (0, 4), (1, 4), (2, 30), (5, 1), (6, 1))
    assert result(engine, "neighbours/batches", batch_size=10) == [(0, 2, 38), (5, 6, 2)]


def test_hubs_combinations(engine):
    given(engine, "hub_holders", "entity, bit, other_norm", (0, 1, 3), (1, 1, 1), (2, 1, 1), (0, 2, 3))
    given(engine, "crowded", "entity, combination", (0, 0), (1, 0), (2, 0))
    assert result(engine, "hubs/combinations", k=1) == [
        (0, 1, False, True),
        (0, 2, True, False),
        (1, 1, True, True),
        (2, 1, True, True),
    ]


def test_score_user_votes_to_tops(engine):
    given(engine, "own_neighbours", "entity, rank, via, points", (0, 1, 1, 50), (0, 2, 2, 30), (0, 3, 3, 20))
    given(
        engine,
        "user_offers",
        "via, items, weights",
        (1, [0, 5], [1, 1]),
        (2, [5, 6, 4], [1, 1, 1]),
        (3, [7], [1]),
    )
    given(engine, "barred", "profile, item", (0, 0))
    files, parameters = (
        ("score/user_votes as votes", "score/scores"),
        {"k": 2, "vote": "similarity", "user_unit": UNIT},
    )
    assert result(engine, files[1], files[0], **parameters) == [(0, 4, 30), (0, 5, 80), (0, 6, 30)]
    tops = result(engine, "score/tops", *files, "score/candidates", setting=0, top=2, span=8, **parameters)
    assert tops == [(0, 0, [80 * 8 + 7 - 5, 30 * 8 + 7 - 4])]


def test_score_item_votes(engine):
    given(engine, "own_history", "profile, item, strength, approval", (0, 1, 2, 1), (0, 2, 1, 1), (0, 3, 0, 1))
    given(engine, "item_offers", "via, items, weights", (1, [5], [10]), (2, [5], [7]), (3, [6], [9]))
    assert result(engine, "score/item_votes", columns="item, voter, points", vote="similarity") == [
        (5, 1, 20),
        (5, 2, 7),
    ]


def test_score_unseen(engine):
    given(engine, "ranked_items", "item, popular_place", *((item, 5 - item) for item in range(6)))
    given(engine, "histories", "profile, item", (0, 0), (0, 2), (0, 5))
    given(engine, "wanted", "profile, seen", (0, 3), (1, 0))
    assert result(engine, "score/unseen", top=2, item_count=6, longest_history=3, with_popular=True) == [
        ("fallback", 0, [1, 3]),
        ("fallback", 1, [0, 1]),
        ("popular", 0, [4, 3]),
        ("popular", 1, [5, 4]),
    ]


def test_evaluate_outcomes(engine):
    given(engine, "lists", "setting, profile, items", (0, 0, [9, 4, 8, 5]))
    given(engine, "targets", "user_index, profile, item, liked", *((0, 0, i, i != 9) for i in (4, 5, 6, 9)))
    given(engine, "evaluated", "user_index, relevant", (0, 3))
    ((_, _, hits, *shares),) = result(engine, "evaluate/outcomes", top=4)
    ndcg = (1 / math.log2(3) + 1 / math.log2(5)) / (1 + 1 / math.log2(3) + 1 / 2)
    assert (hits, [share / UNIT for share in shares]) == (
        2,
        pytest.approx([2 / 3, ndcg, 1 / 2, (1 / 2 + 2 / 4) / 3]),
    )


def test_ratings_biases(engine):
    given(engine, "rated", "user_index, item, rating", (0, 0, 1.0), (1, 0, 0.5), (1, 1, 0.0))
    engine.create("ratings/means", "biases")
    biases = result(engine, "ratings/biases", columns="side, entity, bias", side="item", prior_ratings=1)
    assert biases[1:3] == [("item", 0, pytest.approx(0.5 / 3)), ("item", 1, -0.25)]
