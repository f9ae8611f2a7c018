import pytest
from one_file import NO_NUMBER, NO_TIME, day, rows, select

PAIRS = rows("user_index, item_key", (0, 1), (0, 2), (1, 1))
PLAIN = {"low": 1, "high": 5, "counts": "ignore", "half_life": None, "latest": day(10)}
PLAIN |= {"by_rating": False, "by_order": False, "repeats": False}
USUAL = {"user_index": 0, "weight": 1.0, "rating": NO_NUMBER, "rejected": False}
USUAL |= {"last_time": NO_TIME, "last_position": NO_NUMBER}


def tastes(columns, varied, *values, **parameters):
    """Of one user's items 0, 1 and so on, which differ only in the `varied` columns."""
    usual = {name: value for name, value in USUAL.items() if name not in varied.split(", ")}
    fitted = rows(f"item_key, {varied}", *((key, *one) for key, one in enumerate(values)), **usual)
    purchases = rows("user_index, item_key, orders, habit", (0, 0, 3, 1.5))
    found = select("tastes", f"item_key, {columns}", fitted=fitted, purchases=purchases, **PLAIN | parameters)
    return [row[1:] for row in found]


def test_all_rows():
    assert select("all_rows", "*", interactions=PAIRS) == [(0, 1), (0, 2), (1, 1)]


@pytest.mark.parametrize(("counts", "strength"), [("ignore", 1), ("log", 6), ("sqrt", 63**0.5), ("raw", 63)])
def test_tastes_damp_counts(counts, strength):
    assert tastes("strength, once", "weight", (63,), counts=counts) == [(round(strength * 2**15) / 2**15, 1)]


def test_tastes_age_but_never_to_nothing():
    found = tastes("strength", "last_time", (day(0),), (day(99),), (day(-9000),), (None,), half_life=5)
    assert found == [(1 / 4,), (1,), (2**-15,), (1,)]


def test_tastes_give_no_strength_to_what_was_rejected_or_rated_below_the_middle():
    values = (5, False), (3, False), (2, False), (None, False), (None, True)
    found = tastes("strength, approval", "rating, rejected", *values, by_rating=True)
    assert found == [(1, 1), (1, 0.5), (0, 0.25), (1, 1), (0, 1)]


def test_tastes_count_back_through_the_liked_items():
    values = (day(1), False), (day(2), False), (day(2), False), (day(3), True)
    found = tastes("since, visit", "last_time, rejected", *values, by_order=True)
    assert found[:3] == [(2, 3), (1, 1), (0, 1)]


def test_tastes_have_the_orders_where_repeats_count():
    assert tastes("orders, habit", "weight", (1,), repeats=True) == [(3, 1.5)]


def test_purchases_count_orders_or_else_times_or_else_rows():
    ordered = [(1, 7, day(0)), (1, 7, day(0)), (1, 8, day(100))]
    timed = [(2, None, day(100)), (2, None, day(100)), (2, None, day(-100))]
    bare = [(3, None, None)] * 3
    usual = {"user_index": 0, "position": NO_NUMBER, "count": 1, "is_choice": True}
    events = rows("item_key, order_key, time", *ordered, *timed, *bare, **usual)
    found = select("purchases", "item_key, orders, habit", selected_events=events, latest=day(100))
    assert found == [(1, 2, 1 / 2 + 1), (2, 2, 1 + 1 / 4), (3, 3, 3)]


def test_extent_starts_a_scale_at_1_or_below():
    def scale(*ratings, low=None, high=None):
        return select("extent", "fitted_rows, low, high", fitted=rows("rating", *ratings), low=low, high=high)

    assert scale(4, 5) == [(2, 1, 5)]
    assert scale(-2, 0, 3) == [(3, -2, 3)]
    assert scale(4, 5, low=0, high=10) == [(2, 0, 10)]


def test_ranked_items():
    def order(**parameters):
        given = {
            "tastes": rows("item_key, strength", (1, 1), (2, 1), (3, 1), (3, 1), (2, 0)),
            "items": rows("item_key, catalogue_place", (0, None), (1, None), (2, 1), (3, None), (4, 0), category="c"),
        }
        return select("ranked_items", "item, item_key, popularity", **given, **parameters)

    assert order(catalogue_order=False, is_backtest=False) == [(0, 3, 2), (1, 1, 1), (2, 2, 1), (3, 0, 0), (4, 4, 0)]
    assert order(catalogue_order=True, is_backtest=True) == [(0, 4, 0), (1, 2, 1), (2, 3, 2), (3, 1, 1)]


def test_histories():
    items = rows("item, strength, once", (0, 3, 1))
    assert select("histories", "*", profile_items=items, ignores_counts=False) == [(0, 3)]
    assert select("histories", "*", profile_items=items, ignores_counts=True) == [(0, 1)]


def test_shape():
    found = select(
        "shape",
        "user_count, longest_history, strongest, has_binary_strengths, has_binary_pairs",
        users=rows("user_index", 0, 1, 2),
        profiles=rows("seen", 2, 0),
        profile_items=rows("strength, once", (2.5, 1), (0, 0)),
    )
    assert found == [(3, 2, 2.5, False, True)]


def test_costs():
    items, profiles = rows("popularity", 3, 2, 0), rows("copies, liked", (2, 2), (1, 1))
    found = select("costs", "user_pairs, item_pairs, choices", ranked_items=items, profiles=profiles)
    assert found == [(9 + 4, 2 * 4 + 1, 5)]


def test_held_moments():
    assert select("held_moments", "*", testable=rows("user_index, time", (3, day(1)), is_cold=False)) == [(3, day(1))]


def test_no_moments():
    assert select("no_moments", "user_index, time") == []


def test_user_eras_take_each_group_at_its_earliest_time():
    moments = rows("user_index, time", (0, day(4)), (1, day(3)), (2, day(2)), (3, day(1)), (4, day(11)))
    given = {"test_moments": moments, "most_eras": 2, "latest": day(10)}
    found = select("user_eras", "user_index, era, time", **given, by_time=True)
    assert found == [(0, 2, day(3)), (1, 2, day(3)), (2, 1, day(1)), (3, 1, day(1))]
    assert select("user_eras", "*", **given, by_time=False) == []


def test_eras():
    user_eras = rows("era, time", (1, day(1)), (1, day(1)))
    assert select("eras", "era, time", user_eras=user_eras, latest=day(9)) == [(0, day(9)), (1, day(1))]


def test_recency_of_an_era_has_only_the_choices_before_it():
    found = select(
        "recency",
        "half_life, era, item, recent",
        tastes=rows("last_time, strength", (day(0), 1), (day(2), 5), (day(6), 1), (day(6), 0), item_key=7),
        eras=rows("era, time", (0, day(6)), (1, day(2)), (2, day(4))),
        ranked_items=rows("item, item_key", (0, 7)),
        half_lives=[2.0],
        has_eras=True,
        latest=day(6),
    )
    assert found == [(2, 0, 0, 1 / 8 + 1 / 4 + 1), (2, 1, 0, 1 / 2), (2, 2, 0, 1 / 4 + 1 / 2)]


def test_trends():
    found = select(
        "trends",
        "half_life, item, trend, demand",
        ranked_items=rows("item, popularity", (0, 3), (1, 1)),
        eras=rows("era", 0),
        recency=rows("half_life, era, item, recent", (7, 0, 0, 1.9), (14, 0, 1, 5.0)),
        trend_half_lives=[0.0, 7.0],
    )
    assert found == [(0, 0, 1, 1), (0, 1, 1, 1), (7, 0, 2 / 4, 2**0.35), (7, 1, 0.1 / 2, 0.1**0.35)]


def test_thinning_order_walks_by_user_then_by_index():
    found = select(
        "thinning_order",
        "user_index, item_key, draw",
        interactions=PAIRS,
        ranked_items=rows("item, item_key", (0, 2), (1, 1)),
        stream=rows("state", 2**31, 2**30, 0),
    )
    assert found == [(0, 1, 0.25), (0, 2, 0.5), (1, 1, 0)]


def test_thinned():
    order = rows("user_index, item_key, draw", (0, 1, 0.25), (0, 2, 0.5), (1, 1, 0.0))
    assert select("thinned", "*", thinning_order=order, share=0.5) == [(0, 1), (1, 1)]
