"""What lists must find, and how well they do."""

from math import log2

import pytest
from one_file import From, day, rows, select

SPAN = 16


def test_judges():
    given = {"testable": rows("user_index", 0, 1, 2), "choosers": rows("user_index", 1)}
    assert select("judges", "user_index", **given, sets_choosers_aside=True) == [0, 2]
    assert select("judges", "user_index", **given, sets_choosers_aside=False) == [0, 1, 2]


def test_targets():
    found = select(
        "targets",
        "user_index, profile, round, item, liked",
        held_out=rows("user_index, item_key, rating", (4, 10, 3), (4, 11, 2), (4, 12, None), (5, 10, 5), value=0),
        panel=rows("user_index, round", (4, 1)),
        members=rows("user_index, profile", (4, 2), (5, 5)),
        ranked_items=rows("item, item_key", (0, 10), (1, 11)),
        low=1,
        high=5,
    )
    assert found == [(4, 2, 1, 0, True), (4, 2, 1, 1, False), (4, 2, 1, None, True)]


def test_evaluated_keeps_a_user_who_liked_nothing():
    targets = rows("user_index, liked", (0, True), (0, True), (0, False), (1, False), profile=0, round=0)
    assert select("evaluated", "user_index, relevant", targets=targets) == [(0, 2), (1, 0)]


def test_measured_lists():
    assert select("measured_lists", "*", lists=rows("user_index, items, keys", (0, [1], [99]))) == [(0, [1])]


def outcomes(columns, items, liked):
    """The list serves the twins 0 and 1. User 0 dislikes item 9, and user 1 wants what it lacks."""
    targets = *((0, item, True, 2.5) for item in liked), (0, 9, False, 100.0), (1, 3, True, 1.0)
    return select(
        "outcomes",
        columns,
        all_lists=rows("items", items, setting=0, profile=0, round=0, user_index=0, last_twin=1),
        targets=rows("user_index, item, liked, value", *targets, profile=0, round=0),
        evaluated=rows("user_index, relevant", (0, len(liked)), (1, 1)),
        settings=[0],
        round=None,
        top=len(items),
    )


def test_outcomes():
    found = outcomes(
        "user_index, hits, recall, ndcg, reciprocal_rank, average_precision, value", [9, 4, 8, 5], [4, 5, 6]
    )
    ndcg = (1 / log2(3) + 1 / log2(5)) / (1 + 1 / log2(3) + 1 / 2)
    assert found == [(0, 2, 2 / 3, ndcg, 1 / 2, (1 / 2 + 2 / 4) / 3, 5)]


def test_a_list_of_nothing_but_hits_is_ideal():
    assert outcomes("recall, ndcg, average_precision", [4, 5], [4, 5, 6]) == [(2 / 3, 1, 1)]


def test_entries():
    lists = rows("setting, round, users", (0, 0, 2), (0, 0, 1), (0, 1, 4), (1, 0, 3))
    assert select("entries", "setting, round, users", all_lists=lists) == [(0, 0, 3), (0, 1, 4), (1, 0, 3)]


def test_accuracy_counts_the_users_with_no_hit():
    measures = "hits, recall, ndcg, reciprocal_rank, average_precision"
    found = select(
        "accuracy",
        "setting, users, hit_rate, precision, recall, ndcg, mrr, map",
        entries=rows("setting, users", (0, 3), (0, 1), (1, 3)),
        all_outcomes=rows(measures, (2, 1.0, 0.9, 1.0, 0.6), (1, 0.5, 0.3, 0.25, 0.2), setting=0),
        top=5,
    )
    assert found == [(0, 4, 2 / 4, 3 / 20, 1.5 / 4, 1.2 / 4, 1.25 / 4, 0.8 / 4), (1, 3, 0, 0, 0, 0, 0, 0)]


def test_leads_compare_only_the_rounds_that_both_have_run():
    found = select(
        "leads",
        "setting, behind, error",
        entries=rows("setting, round", (0, 0), (0, 1), (1, 0), (2, 0), (2, 1), (2, 2)),
        evaluated=rows("user_index, round", (0, 0), (1, 0), (2, 1), (3, 2)),
        all_outcomes=rows("setting, user_index, recall", (0, 0, 1.0), (0, 2, 1.0), (1, 1, 0.5), (2, 3, 1.0)),
        leader=0,
        z=1.96,
    )
    # The differences are 1 and -0.5 for setting 1, and 1, 0 and 1 for setting 2.
    assert found == [(0, 0, 0), (1, 0.25, 0.75), (2, 2 / 3, 1 / 3)]


@pytest.mark.parametrize(("has_value", "values"), [(True, (7, 0)), (False, (None, None))])
def test_user_lists_give_each_twin_the_list_and_their_own_outcome(has_value, values):
    shared = {"profile": 0, "round": 0, "user_index": 0, "last_twin": 1, "has_neighbour": True, "scored": 1}
    found = select(
        "user_lists",
        "setting, user_index, length, hits, recall, value",
        evaluated=rows("user_index", 0, 1, profile=0, round=0, relevant=2),
        all_lists=rows("setting", 0, 1, items=[4, 5, 6], **shared),
        all_outcomes=rows("setting, user_index, hits, recall, ndcg, value", (0, 0, 1, 0.5, 0.6, 7)),
        settings=[0],
        has_value=has_value,
    )
    assert found == [(0, 0, 3, 1, 0.5, values[0]), (0, 1, 3, 0, 0, values[1])]


def test_results():
    found = select(
        "results",
        "period_start, period_end, user_index, recall, seen, is_new",
        user_lists=rows("user_index, profile, has_neighbour, recall", (4, 2, True, 0.5)),
        profiles=rows("profile, seen", (2, 7), (4, 1)),
        testable=rows("user_index, is_new", (2, True), (4, False)),
        period_start=day(0),
        period_end=day(28),
    )
    assert found == [(day(0), day(28), 4, 0.5, 7, False)]


@pytest.mark.parametrize(("repeats", "expected"), [(False, [(0, 5, 4), (4, 1, 1)]), (True, [(0, 5, 5), (4, 1, 2)])])
def test_target_places_pass_over_the_barred_items(repeats, expected):
    # The baseline is 5, 4, 3, 2, 1, 0. The profile likes 5 and dislikes 3.
    found = select(
        "target_places",
        "item, place, filled_rank",
        targets=rows("item", 4, 0, 3, profile=0),
        histories=rows("item, strength", (5, 1), (3, 0), profile=0),
        wanted=rows("profile, era", (0, 0)),
        item_order=rows("item, place", *((item, 5 - item) for item in range(6)), era=0),
        repeats=repeats,
    )
    assert [row for row in found if row[0] != 5] == expected


def test_goals_give_each_user_the_same_weight():
    found = select(
        "goals",
        "user_index, item, weight / sum(weight) OVER ()",
        targets=rows("user_index, item, liked", (0, 1, True), (0, 2, True), (0, 3, False), (1, 1, True), profile=0),
        target_places=rows("item", 1, 2, 3, profile=0),
        askers=rows("user_index, last_twin, profile", (0, 1, 0)),
    )
    assert found == [(0, 1, (1 / 2 + 1) / 2), (0, 2, 1 / 2 / 2)]


def scored(*wanted, fills_by_index=True):
    """Items 4, 5 and 1 are scored in that order. The fallback is 0 to 5, or else the reverse."""
    place = {item: item if fills_by_index else 5 - item for item in range(6)}
    goals = [(item, place[item], place[item] + 1) for item in wanted]
    return {
        "final_scores": rows("item, points", (4, 9), (5, 7), (1, 3), setting=0, user_index=0, tier=0),
        "goals": rows("item, place, filled_rank", *goals, user_index=0, profile=0, weight=1),
        "askers": rows("user_index, profile, era", (0, 0, 0)),
        "item_order": rows("item, place", *place.items(), era=0),
        "fills_by_index": fills_by_index,
        "settings": [0],
        "span": SPAN,
        "top": 2,
    }


def test_counted_ranks_give_the_best_items():
    items = f"list_transform(keys, lambda key: key_item(key, {SPAN}))"
    assert select("counted_ranks", items, **scored(1, 2)) == [[4, 5]]


@pytest.mark.parametrize(("fills_by_index", "whole_list"), [(True, [4, 5, 1, 0, 2, 3]), (False, [4, 5, 1, 3, 2, 0])])
@pytest.mark.parametrize("wanted", [(4,), (0,), (3,), (5, 1, 0, 2)])
def test_mean_ranks_are_those_in_the_whole_list(fills_by_index, whole_list, wanted):
    given = scored(*wanted, fills_by_index=fills_by_index)
    found = select("mean_ranks", "mean_rank", **given, tops=From("counted_ranks"))
    assert found == [sum(1 + whole_list.index(item) for item in wanted) / len(wanted)]


def test_no_mean_ranks():
    assert select("no_mean_ranks", "setting, mean_rank") == []
