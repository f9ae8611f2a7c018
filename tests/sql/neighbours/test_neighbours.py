import pytest
from one_file import From, rows, select

from cfduck.runtime.sqltext import Sql

UNIT = 2.0**30
# Entity 0 has the features 7 and 8, entity 1 has 7, and entity 2 has 7, 8 and 9.
SETS = [(0, 7, 3), (0, 8, 2), (1, 7, 3), (2, 7, 3), (2, 8, 2), (2, 9, 1)]
JOIN = {"overlap_unit": UNIT, "promising": Sql("TRUE")}
HISTORIES = rows("profile, item, strength", (0, 0, 2), (0, 1, 1), (0, 2, 0), (5, 0, 1), since=0, visit=0)
ITEMS = rows("item, item_key, popularity, category", (0, 10, 4, "x"), (1, 11, 3, "y"), (2, 12, 0, "y"))
PROFILES = rows("profile, liked, copies", (0, 2, 3), (5, 1, 1))


def test_user_vectors():
    found = select("user_vectors", "entity, feature, value, holders, copies", histories=HISTORIES, ranked_items=ITEMS)
    assert found == [(0, 0, 2, 4, 1), (0, 1, 1, 3, 1), (5, 0, 1, 4, 1)]


def test_item_vectors():
    def vectors(columns, as_sets=False):
        return select("item_vectors", columns, histories=HISTORIES, profiles=PROFILES, as_sets=as_sets)

    assert vectors("entity, feature, value, holders, copies") == [(0, 0, 2, 2, 3), (0, 5, 1, 1, 1), (1, 0, 1, 2, 3)]
    assert vectors("value", as_sets=True) == [1, 1, 1]


def test_category_vectors_share_a_feature_only_within_a_category():
    vectors = rows("entity, feature", (0, 7), (1, 7), (2, 7), (2, 8))
    found = select("category_vectors", "entity, feature", vectors=vectors, ranked_items=ITEMS)
    assert found == [(0, 1), (1, 2), (2, 2), (2, 3)]


def test_order_items_keep_what_was_liked_once_for_each_order():
    events = [(0, 1, 10), (0, 1, 10), (0, 1, 11), (0, 1, 12), (0, 2, 10), (0, None, 11), (1, 1, 10)]
    found = select(
        "order_items",
        "basket, item",
        selected_events=rows("user_index, order_key, item_key", *events, is_choice=True),
        tastes=rows("user_index, item_key, strength", (0, 10, 1), (0, 11, 1), (0, 12, 0), (1, 10, 1)),
        ranked_items=ITEMS,
    )
    assert found == [(1, 0), (1, 1), (2, 0), (3, 0)]


def test_order_vectors():
    found = select("order_vectors", "entity, feature, value, copies", order_items=rows("basket, item", (1, 0), (2, 0)))
    assert found == [(0, 1, 1, 1), (0, 2, 1, 1)]


def test_sizes():
    vectors = rows("entity, value, copies", (0, 2, 3), (0, -2, 1), (1, 0, 1))
    found = select("sizes", "entity, length, size, own_norm, other_norm", vectors=vectors, alpha=0.5, beta=0.25)
    assert found == [(0, 4, 16, 4, 2)]


@pytest.mark.parametrize("is_binary", [True, False])
@pytest.mark.parametrize(("gamma", "both", "one"), [(0, 2, 1), (1, 1 / 3 + 1 / 2, 1 / 3)])
def test_cooccurrence_of_sets(is_binary, gamma, both, one):
    given = {
        "probes": rows("entity, feature, holders", *SETS[:2], value=1.0, copies=1),
        "postings": rows("entity, feature, holders", *SETS, value=1.0),
    }
    columns = f"entity, neighbour, overlap / {UNIT}, common"
    found = select("cooccurrence", columns, **given, **JOIN, gamma=gamma, is_binary=is_binary)
    assert found == [(0, 0, both, 2), (0, 1, one, 1), (0, 2, both, 2)]


def test_cooccurrence_multiplies_values_and_counts_each_copy():
    given = {
        "probes": rows("entity, feature, value, copies", (0, 7, 2.0, 3), (0, 8, 0.5, 1), holders=2),
        "postings": rows("entity, feature, value", (1, 7, 4.0), (1, 8, 1.0), (1, 9, 9.0)),
    }
    found = select("cooccurrence", f"overlap / {UNIT}, common", **given, **JOIN, gamma=0, is_binary=False)
    assert found == [(3 * 2 * 4 + 0.5, 4)]


def test_successions():
    # One history, oldest first: 0, 1, then 2 and 3 at one moment, then 4, 5.
    history = [(0, 5, 6), (1, 4, 5), (2, 3, 3), (3, 2, 3), (4, 1, 2), (5, 0, 1)]
    usual = {"feature": 0, "value": 1.0, "holders": 6, "copies": 1}
    given = {
        "probes": rows("entity, since, visit", history[2], **usual),
        "postings": rows("entity, since, visit", *history, **usual),
    }
    parameters = {"gamma": 1, "window_size": 2, "gap_power": 1, "backward": 0.4}
    found = select("successions", f"neighbour, overlap / {UNIT} * 6", **given, **JOIN, **parameters)
    assert found == [(0, 0.4 / 2), (1, 0.4), (3, 0.7), (4, 1 / 2)]


@pytest.mark.parametrize(
    ("changed", "expected"),
    [
        ({}, [(1, 1 / 2**0.5), (2, 2 / 6**0.5)]),
        ({"jaccard": True}, [(1, 1 / 2), (2, 2 / 3)]),
        ({"alpha": 1, "beta": 0}, [(1, 1 / 2), (2, 1)]),
        ({"shrinkage": 1}, [(1, 1 / (2**0.5 + 1)), (2, 2 / (6**0.5 + 1))]),
        ({"min_overlap": 2}, [(2, 2 / 6**0.5)]),
    ],
)
def test_similarity(changed, expected):
    cosine = {"alpha": 0.5, "beta": 0.5, "shrinkage": 0, "jaccard": False, "min_overlap": 1, "is_centred": False}
    found = select(
        "similarity",
        f"neighbour, points / {UNIT}",
        vectors=rows("entity, feature, holders", *SETS, value=1.0, copies=1),
        sizes=From("sizes"),
        pair_overlaps=rows("neighbour, overlap, common", (1, UNIT, 1), (2, 2 * UNIT, 2), entity=0),
        unit=UNIT,
        overlap_unit=UNIT,
        **cosine | changed,
    )
    assert found == expected


@pytest.mark.parametrize("packed", [True, False])
def test_top_k_gives_a_tie_to_the_lower_index(packed):
    def nearest(keeps_self):
        pairs = (0, 0, 90, 4), (0, 1, 20, 1), (0, 3, 50, 7), (0, 2, 50, 2), (1, 0, 20, 1)
        given = {"similarity": rows("entity, neighbour, points, common", *pairs), "kept": 2, "step": 8}
        given |= {"packed": packed, "keeps_self": keeps_self, "keeps_common": True}
        return select("top_k", "entity, rank, neighbour, points, common", **given)

    assert nearest(keeps_self=False) == [(0, 1, 2, 50, 2), (0, 2, 3, 50, 7), (1, 1, 0, 20, 1)]
    assert nearest(keeps_self=True) == [(0, 1, 0, 90, 4), (0, 2, 2, 50, 2), (1, 1, 0, 20, 1)]


def test_top_rules():
    pairs = rows("entity, neighbour, common", (0, 0, 9), (0, 3, 2), (0, 2, 2), (0, 4, 5), (1, 0, 1))
    found = select("top_rules", "entity, neighbour, common", pair_overlaps=pairs, min_overlap=2, rules_kept=2)
    assert found == [(0, 2, 2), (0, 4, 5)]


@pytest.mark.parametrize(("side", "expected"), [("user", ("tea", 4)), ("item", ("ann", 2))])
def test_busiest(side, expected):
    ids = {
        "items": rows("item_key, item_id", (10, "tea"), (11, "jam"), (12, "oil")),
        "users": rows("user_index, user_id", (0, "ann"), (5, "al")),
    }
    assert select("busiest", "id, links", ranked_items=ITEMS, profiles=PROFILES, **ids, side=side) == [expected]


def test_no_neighbours():
    assert select("no_neighbours", "entity, rank, neighbour, points, common") == []
