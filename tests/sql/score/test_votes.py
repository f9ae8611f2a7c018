"""Who has a say, what they offer, and the sums."""

import pytest
from one_file import rows, select

ITEM_VOTERS = rows("voter, weight, since", (1, 6.0, 0), (2, 6.0, 2), (3, 6.0, 3), (4, 0.0, 1))
DISCOUNTS = rows("item, discount", (1, 1.0), (2, 0.5), (3, 1.0))
OFFERED = "via, list_sort(list_zip(items, weights))"


def test_discounts():
    items = rows("item, popularity", (0, 16), (1, 1))
    assert select("discounts", "item, discount", ranked_items=items, delta=0.25, scale=1) == [(0, 0.5), (1, 1)]


def test_everybody():
    members = rows("user_index, profile", (0, 0), (1, 0))
    assert select("everybody", "user_index, profile", members=members) == [(0, 0), (1, 0)]


def test_neighbour_voters_are_the_k_nearest_other_users():
    # Users 0 and 4 are twins, and user 2 stands between them.
    nearest = rows("rank, neighbour, via, points", (1, 0, 0, 90), (2, 2, 2, 90), (3, 4, 0, 90), (4, 1, 1, 10), entity=0)
    given = {"nearest_users": nearest, "askers": rows("user_index, own_rank", (0, 1), (4, 3), profile=0), "k": 2}
    found = select("neighbour_voters", "user_index, voter, via, weight", **given, vote="similarity", user_unit=100)
    assert found == [(0, 1, 2, 90), (0, 2, 0, 90), (4, 1, 0, 90), (4, 2, 2, 90)]
    assert select("neighbour_voters", "DISTINCT weight", **given, vote="frequency", user_unit=100) == [100]


@pytest.mark.parametrize(("vote", "weight"), [("similarity", 3), ("frequency", 1), ("rating", 1.5)])
def test_liked_voters(vote, weight):
    history = rows("item, strength", (1, 3), (2, 0), user_index=0, approval=0.5, since=0)
    assert select("liked_voters", "voter, weight", own_history=history, vote=vote) == [(1, weight)]


def test_latest_voters():
    found = select("latest_voters", "voter, weight", liked_voters=ITEM_VOTERS, memory=3)
    assert found == [(1, 6), (2, 2), (3, 0), (4, 0)]


def test_own_voters():
    assert select("own_voters", "voter", item_voters=ITEM_VOTERS) == [1, 2, 3]


def test_hybrid_voters_give_each_side_its_share():
    found = select(
        "hybrid_voters",
        "via, weight",
        neighbour_voters=rows("via, weight", (1, 3.0), (2, 1.0), user_index=0),
        own_voters=rows("via, weight", (-1, 1.0), (-2, 1.0), user_index=0),
        offers=rows("via, total", (1, 1), (2, 2), (-1, 10), (-2, 0)),
        user_share=0.25,
        share_unit=100,
    )
    # The users' votes are 15 * 1 + 5 * 2 = 25, and the item's 7.5 * 10 = 75.
    assert found == [(-1, 7.5), (1, 15), (2, 5)]


@pytest.mark.parametrize(("vote", "weights"), [("similarity", (1, 2)), ("frequency", (1, 0.5)), ("rating", (0.5, 1))])
def test_user_offers(vote, weights):
    histories = rows("profile, item, strength", (7, 1, 1), (7, 2, 4), (7, 3, 0), (8, 1, 1), approval=0.5)
    given = {"histories": histories, "nearest_users": rows("via", 7), "discounts": DISCOUNTS}
    assert select("user_offers", OFFERED, **given, vote=vote) == [(7, [(1, weights[0]), (2, weights[1])])]


@pytest.mark.parametrize(("vote", "weights"), [("similarity", (80, 30)), ("frequency", (100, 50))])
def test_item_offers(vote, weights):
    nearest = rows("entity, rank, neighbour, points", (0, 1, 1, 80), (0, 2, 2, 60), (0, 3, 3, 10), (1, 1, 2, 50))
    given = {"nearest_items": nearest, "asked_items": rows("item", 0), "discounts": DISCOUNTS}
    found = select("item_offers", OFFERED, **given, item_k=2, item_unit=100, vote=vote)
    assert found == [(-1, [(1, weights[0]), (2, weights[1])])]


def test_both_offers():
    given = {"user_offers": rows("via, weights", (0, [1, 2])), "item_offers": rows("via, weights", (-1, [5]))}
    assert select("both_offers", "via, total", **given) == [(-1, 5), (0, 3)]


def test_votes_are_weight_times_offer_rounded_up():
    found = select(
        "votes",
        "user_index, voter, item, points",
        voters=rows("user_index, via, voter, weight", (0, 7, 1, 50.0), (0, 8, 2, 3.0), (1, 9, 1, 5.0)),
        offers=rows("via, items, weights", (7, [4, 5], [1.0, 2.0]), (8, [5], [0.4])),
    )
    assert found == [(0, 1, 4, 50), (0, 1, 5, 100), (0, 2, 5, 2)]


def test_scores_sum_the_votes_for_what_is_not_barred():
    votes = rows("user_index, item, points", (0, 4, 50.0), (0, 5, 100.0), (0, 5, 2.0), (1, 4, 7.0))
    barred = rows("user_index, item", (0, 4), (0, 6))
    assert select("scores", "user_index, item, points", votes=votes, barred=barred) == [(0, 5, 102), (1, 4, 7)]


def test_rule_votes_extend_only_short_lists():
    nearest = (1, 1, 2, 3), (1, 2, 3, 3), (1, 3, 4, 1), (1, 4, 5, 1), (2, 1, 4, 1)
    found = select(
        "rule_votes",
        "user_index, voter, item, points",
        scores=rows("user_index, item", (0, 1), (0, 2), (1, 1), (1, 2), (1, 6)),
        nearest_items=rows("entity, rank, neighbour, common", *nearest),
        ranked_items=rows("item, popularity", (1, 4), (2, 2), (6, 1)),
        barred=rows("user_index, item", (0, 3)),
        short=3,
        item_k=3,
        share_unit=100,
    )
    assert found == [(0, 1, 4, 25), (0, 2, 4, 50)]


def test_rule_scores():
    votes = rows("user_index, item, points", (0, 4, 25), (0, 4, 50), (1, 4, 1))
    assert select("rule_scores", "user_index, item, points", extra_votes=votes) == [(0, 4, 75), (1, 4, 1)]


def test_habits():
    given = {"own_history": rows("item, strength, habit", (1, 1, 1.5), (2, 1, 0.0), (3, 0, 1.0), user_index=0)}
    assert select("habits", "item, points", **given, own_unit=100, repeats=True) == [(1, 150), (2, 1)]
    assert select("habits", "item, points", **given, own_unit=100, repeats=False) == []


@pytest.mark.parametrize(("repeats", "expected"), [(True, [(1, 300), (3, 100)]), (False, [(3, 100)])])
def test_personal_scores_leave_out_what_is_barred(repeats, expected):
    given = {
        "baseline": rows("profile, item, score", (0, 1, 3), (0, 2, 2), (0, 3, 1), (9, 4, 1)),
        "askers": rows("user_index, profile", (5, 0)),
        "own_history": rows("item, strength", (1, 1), (2, 0), user_index=5),
    }
    assert select("personal_scores", "item, points", **given, own_unit=100, repeats=repeats) == expected


def test_the_suppliers_of_nothing():
    assert select("no_scores", "user_index, item, points") == []
    assert select("no_votes", "user_index, item, points, via, voter") == []
    assert select("no_ranks", "setting, user_index, keys") == []
