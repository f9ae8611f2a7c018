"""The tables that compare settings."""

import json

from one_file import rows, select

LISTS = rows("setting, users, items", (0, 3, [0, 1]), (0, 1, [1, 2]), (1, 4, [3]))
BANDS = rows("item, popularity, band", (0, 6, 0), (1, 3, 1), (2, 1, 2), (3, 0, 2))
EXPOSURE = rows("setting, item, shown", (0, 0, 4), (0, 1, 4), (1, 0, 3), (1, 2, 5), (2, 2, 4), (2, 3, 4))


def test_settings_know_the_same_one_at_the_next_smaller_k():
    given = [("user", 30, None), ("user", 10, None), ("item", 20, None), ("user", 100, None), ("user", 30, 7)]
    described = [{"setting": n, "method": m, "k": k, "trend": trend} for n, (m, k, trend) in enumerate(given)]
    found = select("settings", "setting, previous", described=json.dumps(described))
    assert found == [(0, 1), (1, None), (2, None), (3, 0), (4, None)]


def test_exposure():
    assert select("exposure", "setting, item, shown", all_lists=LISTS) == [(0, 0, 3), (0, 1, 4), (0, 2, 1), (1, 3, 4)]


def test_shown_items():
    items = rows("item, item_key", *((item, 10 + item) for item in range(4)))
    lists = rows("setting, user_index, items", (0, 0, [0, 1]), (0, 1, [1, 2]), (0, 2, [3]), (1, 0, [3]))
    given = {"all_lists": lists, "testable": rows("user_index, is_new", (1, False), (2, True))}
    assert select("shown_items", "item_key", **given, ranked_items=items, chosen=0) == [10, 11, 12]


def test_popularity_bands_are_thirds_of_the_choices():
    items = rows("item, popularity", *enumerate([3, 3, 2, 2, 1, 1, 0]))
    assert select("popularity_bands", "list(band ORDER BY item)", ranked_items=items) == [[0, 0, 1, 2, 2, 2, 2]]


def test_popularity_bias():
    found = select(
        "popularity_bias",
        "position, band, items, training_share, held_out_share, recommended_share, baseline_share",
        targets=rows("item, liked", (0, True), (1, False), (3, True)),
        popularity_bands=BANDS,
        exposure=EXPOSURE,
        chosen=1,
        popular=0,
    )
    assert found == [
        (1, "head", 1, 0.6, 0.5, 3 / 8, 0.5),
        (2, "middle", 1, 0.3, 0, 0, 0.5),
        (3, "long tail", 2, 0.1, 0.5, 5 / 8, 0),
    ]


def sweep(columns):
    """Setting 0 is `popular`; 1 and 2 are one method at two K. Profile 0 has three users, and profile 5 one."""
    lists = [
        *[(0, 0, 3, [0, 1], 0, False), (0, 5, 1, [0, 1], 0, False)],
        *[(1, 0, 3, [2, 0], 1, True), (1, 5, 1, [0, 1], 0, False)],
        *[(2, 0, 3, [2, 3], 2, True), (2, 5, 1, [2, 3], 2, True)],
    ]
    settings = (0, "popular", None, None), (1, "item", 10, None), (2, "item", 30, 1)
    found = select(
        "sweep",
        f"setting, {columns}",
        settings=rows("setting, method, k, previous", *settings, similarity="cosine"),
        accuracy=rows("setting, recall", (0, 0.1), (1, 0.5), (2, 0.9), users=4, hit_rate=0.5),
        leads=rows("setting, behind", (0, 0.9), (1, 0.4), (2, 0.0), behind_margin=0.25, recall_margin=0.2),
        all_mean_ranks=rows("setting, mean_rank", (1, 2.5)),
        all_lists=rows(
            "setting, profile, user_index, users, items, scored, has_neighbour",
            *((setting, profile, profile, *rest) for setting, profile, *rest in lists),
            round=0,
        ),
        exposure=EXPOSURE,
        popularity_bands=BANDS,
        popular=0,
        chosen=2,
        item_count=4,
    )
    return [row[1:] for row in found]


def test_sweep_weighs_each_list_by_its_users():
    found = sweep("baseline_overlap, previous_k_overlap, neighbourless, fallback_users, personalised_share")
    assert found == [(None, None, None, 4, 0), ((3 + 2) / 4, None, 1, 1, 3 / 8), (0, 3 / 4, 0, 0, 1)]


def test_sweep_says_how_far_the_lists_reach():
    found = sweep("items_shown, coverage, mean_popularity, long_tail_share")
    assert found == [(2, 0.5, 4.5, 0), (2, 0.5, (3 * 6 + 5) / 8, 5 / 8), (2, 0.5, 0.5, 1)]


def test_sweep_keeps_intervals_within_what_is_possible():
    found = sweep("recall_low, recall_high, behind_low, behind_high, mean_rank, chosen")
    assert found == [
        (0, 0.3, 0.65, 1, None, False),
        (0.3, 0.7, 0.15, 0.65, 2.5, False),
        (0.7, 1, -0.25, 0.25, None, True),
    ]


def test_trials_number_the_settings_that_are_no_baseline():
    axes = "method similarity vote alpha beta gamma delta shrinkage user_share trend window gap_power counts users"
    swept = rows(
        "setting, k, recall, ndcg, chosen",
        *[(0, None, 0.1, 0.2, False), (3, 10, 0.3, 0.4, False), (4, 30, 0.5, 0.6, True)],
        **dict.fromkeys(axes.split()),
    )
    found = select("trials", "trial, k, validation_recall, validation_ndcg, chosen", sweep=swept)
    assert found == [(1, 10, 0.3, 0.4, False), (2, 30, 0.5, 0.6, True)]


def test_first_choosers():
    choosers = rows("user_index, round", (4, 0), (5, 1), (6, 2))
    assert select("first_choosers", "user_index", choosers=choosers, last_round=1) == [4, 5]


def test_sparsity_row():
    chosen = (1, True, 2), (1, True, 1), (1, True, 0), (1, False, 0)
    found = select(
        "sparsity_row",
        "train, sparsity, neighbourless, hit_rate, hit_rate_neighboured, hit_rate_neighbourless, baseline_hit_rate",
        user_lists=rows("setting, has_neighbour, hits", *chosen, (0, False, 1), *[(0, False, 0)] * 3, user_index=7),
        first_choosers=rows("user_index", 7),
        chosen=1,
        share=0.5,
        fitted_rows=6,
        user_count=4,
        item_count=5,
    )
    assert found == [(6, 1 - 6 / 20, 1, 2 / 4, 2 / 3, 0, 1 / 4)]
