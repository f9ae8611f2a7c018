"""The tables that judge the chosen setting, which is number 1 here, against its rivals."""

import json

from one_file import day, rows, select

ENTRANTS = rows("setting, contender, kind", (0, "popular", "rival"), (1, "item", "method"))
USERS = rows("user_index, user_id, segment", *((user, f"u{user}", "odd" if user % 2 else "even") for user in range(40)))
# User 0 is judged in two periods. User 1 is new in the first, and user 2 in the second.
RESULTS = rows(
    "period_start, user_index, is_new, seen, hits, recall, value",
    *[(day(0), 0, False, 2, 2, 1.0, 5.0), (day(7), 0, False, 4, 0, 0.0, 0.0)],
    *[(day(0), 1, True, 0, 1, 1.0, 9.0), (day(7), 1, False, 1, 1, 0.5, 3.0), (day(7), 2, True, 0, 1, 0.25, 1.0)],
    setting=1,
    period_end=None,
    scored=3,
    length=5,
    relevant=2,
    ndcg=0.5,
)
# Of 30 users the method serves 0 to 19, and its rival 0 to 4 and 20 to 24: 15 wins, 5 losses and 10 draws.
FOUND = {1: range(20), 0: [*range(5), *range(20, 25)]}
MEANS = rows(
    "setting, user_index, seen, hit, recall, value",
    *((n, user, user % 5, *[float(user in FOUND[n])] * 3) for n in FOUND for user in range(30)),
    ndcg=0.5,
    scored=3,
    length=4,
)
GAIN = 10 / 30
# Student's t for 29 degrees of freedom, times the standard error.
MARGIN = 2.04523 * ((20 / 30 - GAIN**2) / 29) ** 0.5
INTERVAL = round(GAIN - MARGIN, 4), round(GAIN + MARGIN, 4)
ROUNDED = "round(gain_low, 4), round(gain_high, 4)"
LEVEL = {"chosen": 1, "wide_z": 1.959964}


def test_entrants():
    listed = [{"setting": 0, "contender": "it's", "title": "t", "kind": "rival", "half_life": 7}, {"setting": 1}]
    found = select("entrants", "setting, contender, kind, half_life", contender_list=json.dumps(listed))
    assert found == [(0, "it's", "rival", 7), (1, None, None, None)]


def test_user_means_count_each_user_once_and_not_while_new():
    found = select("user_means", "user_index, seen, hit, recall, value, scored, length", all_results=RESULTS)
    assert found == [(0, 2, 0.5, 0.5, 5, 6, 10), (1, 1, 1, 0.5, 3, 3, 5)]


def test_backtest():
    columns = "period_start, contender, users, recall, hit_rate, value"
    found = select("backtest", columns, all_results=RESULTS, entrants=ENTRANTS)
    assert found == [(day(0), "item", 1, 1, 1, 5), (day(7), "item", 2, 0.25, 0.5, 3)]


def test_user_results():
    columns = "user_id, period_start, contender, hits"
    found = select("user_results", columns, all_results=RESULTS, entrants=ENTRANTS, users=USERS)
    assert found == [("u0", day(0), "item", 2), ("u0", day(7), "item", 0), ("u1", day(7), "item", 1)]


def test_user_groups_hold_every_user_once():
    given = {"users": USERS, "all_results": RESULTS, "choosers": rows("user_index", 3, 4, 5), "chosen": 1}
    found = select("user_groups", "status, users, recall", **given, is_backtest=True)
    assert found == [("choosing", 3, None), ("inactive", 34, None), ("judged", 2, 0.5), ("new", 1, 0.25)]
    assert ("short", 34) in select("user_groups", "status, users", **given, is_backtest=False)


def test_tested_counts():
    choosers = rows("user_index, is_cold", (0, False), (3, True), (4, False))
    found = select("tested_counts", "evaluated_users, cold_users", all_results=RESULTS, choosers=choosers, chosen=1)
    assert found == [(4, 3)]


def test_contenders():
    columns = f"contender, users, recall, value, gain, {ROUNDED}, outcome"
    assert select("contenders", columns, entrants=ENTRANTS, user_means=MEANS, **LEVEL) == [
        ("item", 30, 20 / 30, 20, None, None, None, None),
        ("popular", 30, 10 / 30, 10, GAIN, *INTERVAL, "gain"),
    ]


def test_strongest_is_the_best_rival_and_the_first_among_equals():
    contenders = (0, "rival", 0.2), (2, "rival", 0.3), (1, "rival", 0.3), (3, "method", 0.9), (4, "compared", 0.9)
    assert select("strongest", "setting", contenders=rows("setting, kind, recall", *contenders)) == [1]


def comparisons(grouped_by, columns):
    given = {"user_means": MEANS, "strongest": rows("setting", 0), "users": USERS}
    return [
        row[1:] for row in select("comparisons", f"grouped_by, {columns}", **given, **LEVEL) if row[0] == grouped_by
    ]


def test_comparisons_of_all_users():
    found = comparisons(
        "all", f"users, recall, baseline_recall, wins, losses, gain, {ROUNDED}, personalised_share, outcome"
    )
    assert found == [(30, 20 / 30, 10 / 30, 15, 5, GAIN, *INTERVAL, 3 / 4, "gain")]


def test_comparisons_by_history_and_by_segment():
    assert comparisons("history", "shortest, users") == [(0, 6), (1, 6), (2, 12), (4, 6)]
    found = comparisons("segment", "segment, users, wins, losses, outcome")
    assert found == [("even", 15, 7, 3, "too few users"), ("odd", 15, 8, 2, "too few users")]


def compared(*values):
    rest = "recall baseline_recall gain gain_low gain_high value baseline_value personalised_share"
    return rows("grouped_by, shortest, segment, users", *values, outcome="gain", **dict.fromkeys(rest.split(), 0.5))


COMPARED = compared(("all", None, None, 9), ("history", 0, None, 2), ("history", 4, None, 7), ("segment", None, "a", 9))


def test_history_results():
    assert select("history_results", "shortest, longest, users", comparisons=COMPARED) == [(0, 0, 2), (4, 7, 7)]


def test_segment_results():
    assert select("segment_results", "segment, users", comparisons=COMPARED) == [("a", 9)]


def test_verdict():
    periods = [("item", 0.3, 0.2, 0.1), ("recent", 0.2, 0.2, 0.2), ("popular", 0.0, 0.0, 0.0)]
    backtest = [(name, day(period), recall) for name, *recalls in periods for period, recall in enumerate(recalls)]
    found = select(
        "verdict",
        "method, k, users, beats_baseline, baseline, periods, periods_ahead, items_shown, coverage, widened",
        comparisons=COMPARED,
        strongest=rows("contender", "recent"),
        sweep=rows(
            "k, chosen", (10, False), (30, True), method="item", similarity="cosine", vote="similarity", trend=7
        ),
        backtest=rows("contender, period_start, recall", *backtest),
        all_shown=rows("item_key", 1, 2, 1),
        items=rows("item_key", *range(8)),
        rmse=None,
        is_backtest=True,
        settings_tried=2,
        wide_z=2.24,
        z=1.96,
        repeat_share=None,
    )
    assert found == [("item", 30, 9, True, "recent", 3, 1, 2, 2 / 8, True)]
