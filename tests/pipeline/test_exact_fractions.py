"""An oracle in exact fractions. It rounds nothing, so it shares no rounding with cfduck or with the reference."""

from collections import Counter, defaultdict
from fractions import Fraction

import pytest
from support import frame_of, query, random_pairs

import cfduck

K = 4
TOP = 6
PAIRS = random_pairs(31, users=60, items=16, longest=7)
ITEMS_OF, USERS_OF = defaultdict(set), defaultdict(set)
for user, item in PAIRS:
    ITEMS_OF[user].add(item)
    USERS_OF[item].add(user)
SETS = {
    "user": dict(sorted(ITEMS_OF.items())),
    "item": dict(sorted(USERS_OF.items(), key=lambda pair: (-len(pair[1]), pair[0]))),
}
# Each is of the overlap and the two sizes. The cosine's is its square, which orders pairs alike.
FORMULAS = {
    "overlap": lambda both, own, other: Fraction(both),
    "confidence": lambda both, own, other: Fraction(both, own),
    "jaccard": lambda both, own, other: Fraction(both, own + other - both),
    "cosine": lambda both, own, other: Fraction(both**2, own * other),
}


def nearest(side, entity, formula):
    own = SETS[side][entity]
    found = {b: formula(len(own & other), len(own), len(other)) for b, other in SETS[side].items() if b != entity}
    return sorted(((b, value) for b, value in found.items() if value), key=lambda pair: -pair[1])[:K]


def scores(user, method, formula, delta):
    """{item: score}, seen items included."""
    if method == "hybrid":
        sides = [scores(user, side, formula, delta) for side in SETS]
        return sum((Counter({i: score / 2 / side.total() for i, score in side.items()}) for side in sides), Counter())
    if method == "user":
        votes = [(item, value) for other, value in nearest("user", user, formula) for item in ITEMS_OF[other]]
    else:
        votes = [vote for own in ITEMS_OF[user] for vote in nearest("item", own, formula)]
    found = Counter()
    for item, value in votes:
        found[item] += value / len(USERS_OF[item]) ** delta
    return found


@pytest.mark.parametrize("similarity", FORMULAS)
def test_neighbours_come_in_the_exact_order(similarity):
    db = cfduck.fit(frame_of(PAIRS), methods="hybrid", similarity=similarity, k=K)
    power = 2 if similarity == "cosine" else 1
    for side, entities in SETS.items():
        rows = query(db, f"SELECT {side}_id, neighbour_id, similarity FROM cf.{side}_neighbours ORDER BY 1, rank")
        exact = [(a, *pair) for a in sorted(entities) for pair in nearest(side, a, FORMULAS[similarity])]
        assert [row[:2] for row in rows] == [row[:2] for row in exact]
        for (*_, stored), (*_, value) in zip(rows, exact, strict=True):
            assert abs(Fraction(stored) ** power - value) <= Fraction(power, 2**31)


@pytest.mark.parametrize(
    ("method", "similarity", "delta"),
    [
        ("user", "overlap", 0),
        ("item", "overlap", 0),
        ("user", "confidence", 1),
        ("item", "jaccard", 1),
        ("hybrid", "jaccard", 0),
    ],
)
def test_lists_hold_the_exactly_best_items(method, similarity, delta):
    db = cfduck.fit(frame_of(PAIRS), methods=method, similarity=similarity, delta=delta, k=K, top=TOP)
    lists = dict(query(db, "SELECT user_id, list((item_id, score) ORDER BY rank) FROM cf.recommendations GROUP BY 1"))
    for user, own in ITEMS_OF.items():
        exact = scores(user, method, FORMULAS[similarity], delta)
        best = sorted((item for item in SETS["item"] if item not in own), key=lambda item: -exact[item])[:TOP]
        listed = [item for item, _ in lists[user]]
        # Rounding may part equal sums of unlike fractions, but no whole numbers, and it turns no order round.
        assert [exact[item] for item in listed] == [exact[item] for item in best]
        assert listed == best or similarity != "overlap"
        assert all(abs(Fraction(score) - exact[item]) < Fraction(16, 2**30) for item, score in lists[user])
