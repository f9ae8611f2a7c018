"""From scores to finished lists."""

import pytest
from one_file import From, rows, select

SPAN = 16


def test_candidates():
    found = select(
        "candidates",
        "item, points, tier",
        own_scores=rows("item, points", (1, 5)),
        scores=rows("item, points", (2, 6)),
        rule_scores=rows("item, points", (3, 7)),
    )
    assert found == [(1, 5, 1), (2, 6, 0), (3, 7, -1)]


def test_tiers():
    found = select("tiers", "tier, source, unit", own_source="again", own_unit=1, score_unit=2, share_unit=4)
    assert found == [(-1, "rules", 4), (0, "neighbours", 2), (1, "again", 1)]


def test_untrended():
    assert select("untrended", "item, setting", candidates=rows("item", 3), settings=[8]) == [(3, 8)]


def test_trended_takes_each_settings_half_life_in_the_users_era():
    trends = (0, 1, 1.0, 1.0), (7, 1, 0.25, 3.0), (7, 0, 9.0, 9.0), (14, 1, 9.0, 9.0)
    found = select(
        "trended",
        "setting, tier, points",
        candidates=rows("tier, points", (0, 10.0), (1, 10.0), user_index=0, item=3),
        askers=rows("user_index, profile, era", (0, 0, 1)),
        item_trends=rows("half_life, era, trend, demand", *trends, item=3),
        settings=[4, 5],
        trend_list=[0.0, 7.0],
    )
    assert found == [(4, 0, 10), (4, 1, 10), (5, 0, 3), (5, 1, 30)]


def test_ranks_go_by_tier_then_score_then_the_lower_index():
    scores = (5, 0, 30), (4, 0, 30), (6, 0, 80), (9, 1, 1), (1, -1, 99), (2, -1, 98)
    given = {"final_scores": rows("item, tier, points", *scores, setting=0, user_index=0), "span": SPAN}
    items = f"list_transform(keys, lambda key: key_item(key, {SPAN}))"
    assert select("ranks", items, **given, top=5) == [[9, 6, 4, 5, 1]]


def test_item_order():
    def order(baseline):
        given = {"baseline": baseline, "ranked_items": rows("item", 0, 1, 2, 3), "eras": rows("era", 0, 1)}
        return select("item_order", "era, place, item", **given)

    def in_order(*eras):
        return [(era, place, item) for era, items in enumerate(eras) for place, item in enumerate(items)]

    assert order(rows("item, score", (3, 5), (2, 5), (1, -1))) == in_order([2, 3, 1, 0], [2, 3, 1, 0])
    assert order(rows("era, item, score", (1, 2, 5))) == in_order([0, 1, 2, 3], [2, 0, 1, 3])


@pytest.mark.parametrize(
    ("repeats", "barred", "expected"),
    [(False, (3, 5), [[4, 2], [5, 4], [0]]), (True, (1, 0), [[5, 4], [5, 4], [5, 4]])],
)
def test_unseen(repeats, barred, expected):
    # Profile 0 likes 5 and 0, and dislikes 3. Profile 1 has nothing, and profile 2 likes all but 0.
    histories = (0, 5, 1), (0, 3, 0), (0, 0, 1), *((2, item, 1) for item in range(1, 6))
    found = select(
        "unseen",
        "profile, items",
        wanted=rows("profile, barred", (0, barred[0]), (1, 0), (2, barred[1]), era=0),
        histories=rows("profile, item, strength", *histories),
        item_order=rows("item, place", *((item, 5 - item) for item in range(6)), era=0),
        repeats=repeats,
        top=2,
        item_count=6,
        longest_history=5,
    )
    assert found == list(enumerate(expected))


def test_lists_are_filled_without_repeating_an_item():
    scores = (0, 7, 9), (0, 8, 8), (0, 9, 7), (1, 2, 5)
    found = select(
        "lists",
        "user_index, items, scored, has_neighbour",
        final_scores=rows("user_index, item, points", *scores, setting=4, tier=0),
        tops=From("ranks"),
        askers=rows("user_index, profile", (0, 0), (1, 1), (2, 2), era=0, own_rank=None),
        filling=rows("profile", 0, 1, 2, items=[1, 2, 3]),
        work=rows("entity, votes", (0, 3), (1, 1), (2, 0)),
        settings=[4],
        span=SPAN,
        top=3,
    )
    assert found == [(0, [7, 8, 9], 3, True), (1, [2, 1, 3], 1, True), (2, [1, 2, 3], 0, False)]


def reasons(*nearest, **parameters):
    """Why a user who likes the items 1, 2 and 3, item 2 twice as much, is offered item 9."""
    return select(
        "reasons",
        "because",
        places=rows("user_index, item", (0, 9)),
        item_voters=rows("voter, weight", (1, 1.0), (2, 2.0), (3, 1.0), user_index=0),
        nearest_items=rows("entity, neighbour, points, common", *nearest, rank=1),
        **{"vote": "similarity", "item_k": 1, "by_items": True, "votes_alone": False} | parameters,
    )


def test_the_reason_is_the_largest_vote():
    assert reasons((1, 9, 50, 1), (2, 9, 30, 1), (9, 3, 99, 5)) == [2]
    assert reasons((3, 9, 60, 1), (2, 9, 30, 1), (1, 9, 60, 1)) == [1]


def test_with_no_vote_the_reason_is_the_nearest_own_item_that_three_users_share():
    assert reasons((9, 1, 90, 2), (9, 2, 40, 3), (9, 3, 50, 3), (1, 9, 90, 2), by_items=False) == [3]
    assert reasons((9, 1, 90, 2), by_items=False) == []
