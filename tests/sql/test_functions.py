"""sql/functions.sql."""

from itertools import permutations, product

import pytest
from one_file import evaluated, root

Z = 1.959964


def over(values, expression):
    (found,) = evaluated(f"SELECT {expression} FROM unnest({list(values)}::DOUBLE[]) AS given (x)")
    return found


def exactly(expression):
    return root().engine.execute(f"SELECT {expression} AS value")[0]["value"]


@pytest.mark.parametrize("function", ["exact_sum", "money_sum"])
def test_a_sum_is_the_same_in_any_order(function):
    # As doubles, (0.1 + 0.2) + 0.3 is not 0.1 + (0.2 + 0.3).
    orders = [list(one) for one in permutations([0.1, 0.2, 0.3])]
    (total,) = {exactly(f"(SELECT {function}(x) FROM unnest({one}::DOUBLE[]) AS given (x))") for one in orders}
    assert total == pytest.approx(0.6)


def test_exact_avg_passes_over_nulls():
    assert over([1, 2, 0], "exact_avg(nullif(x, 0))") == 1.5
    assert over([0], "exact_avg(nullif(x, 0))") is None


def test_standard_error():
    # The sample variance of 1, 2 and 6 is 7.
    assert over([1, 2, 6], "standard_error(x)") == (7 / 3) ** 0.5
    assert over([1], "standard_error(x)") is None


@pytest.mark.parametrize(
    ("z", "freedom", "t", "within"),
    [
        *((Z, 3, 3.182, 0.01), (Z, 5, 2.571, 0.001), (Z, 10, 2.228, 0.001), (Z, 29, 2.045, 0.001)),
        *((Z, 120, 1.980, 0.001), (2.575829, 10, 3.169, 0.001), (3.290527, 29, 3.659, 0.001)),
    ],
)
def test_student_t_gives_the_tables_values(z, freedom, t, within):
    """Two-sided, at 95%, 99% and 99.9%."""
    assert exactly(f"student_t({z}, {freedom + 1})") == pytest.approx(t, rel=within)


def test_margin():
    # 15 ones and 15 zeros have a standard error of 0.5 / √29. One value says nothing.
    assert over([0, 1] * 15, f"round(margin(x, {Z}), 3)") == round(2.045 * 0.5 / 29**0.5, 3)
    assert over([1], f"margin(x, {Z})") == 2


@pytest.mark.parametrize(
    ("arguments", "outcome"),
    [
        ("29, 0.1, 0.2", "too few users"),
        ("30, 0.1, 0.2", "gain"),
        ("30, -0.2, -0.1", "loss"),
        ("30, 0, 0.2", "no evidence of a gain"),
        ("30, -0.2, 0", "no evidence of a gain"),
    ],
)
def test_outcome_of(arguments, outcome):
    assert exactly(f"outcome_of({arguments})") == outcome


def test_draws_are_uniform_and_differ_by_seed():
    draws = "(SELECT draw(1, id) AS x, draw(2, id) AS y FROM range(4000) AS ids (id))"
    checks = "min(x) >= 0, max(x) < 1, abs(avg(x) - 0.5) < 0.02, abs(corr(x, y)) < 0.06"
    assert evaluated(f"SELECT {checks} FROM {draws}") == [(True, True, True, True)]


def test_pair_keys_order_by_points_then_the_lower_neighbour_and_give_both_back():
    pairs = list(product([2**30, 2, 1], [0, 1, 2**28 - 1]))
    keys = [
        exactly(f"pair_key({points}::BIGINT, {other}, {place % 8}, 8)") for place, (points, other) in enumerate(pairs)
    ]
    assert [exactly(f"(pair_points({key}), pair_neighbour({key}, 8))") for key in sorted(keys, reverse=True)] == pairs


def test_list_keys_order_by_tier_then_points_then_the_lower_item_and_give_all_back():
    candidates = list(product([1, 0, -1], [2**50, 2, 1], [0, 1, 1023]))
    keys = [exactly(f"list_key({tier}, {points}, {item}, 1024)") for tier, points, item in candidates]
    parts = "(key_tier({0}), key_points({0}, 1024), key_item({0}, 1024))"
    assert [exactly(parts.format(key)) for key in sorted(keys, reverse=True)] == candidates
