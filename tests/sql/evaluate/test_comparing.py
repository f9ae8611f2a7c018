"""The lists of a compared model."""

from one_file import rows, select

GIVEN = rows(
    "contender, user_index, user_id, rank, item_key, item_id",
    ("als", 0, "a", 2, 10, "A"),
    ("als", 0, "a", 1, None, "Z"),
    ("ease", 1, "b", 1, 10, "A"),
)


def test_given_lists_take_each_item_once_and_break_ties_by_id():
    given = [(11, "B", 0.5), (10, "A", 0.5), (None, "Z", 0.9), (None, "Z", 0.8), (12, "C", 0.1)]
    matched = rows("item_key, item_id, merit", *given, user_index=0, user_id="a")
    found = select("given_lists", "rank, item_id", matched_rows=matched, contender="als", top=3)
    assert found == [(1, "Z"), (2, "A"), (3, "B")]


def test_compared_lists_keep_the_ids_alone():
    found = select("compared_lists", "*", all_given_lists=GIVEN)
    assert found == [("als", "a", 1, "Z"), ("als", "a", 2, "A"), ("ease", "b", 1, "A")]


def test_entered_lists_keep_an_unknown_item_s_place_and_a_user_without_a_list():
    found = select(
        "entered_lists",
        "setting, user_index, items",
        all_given_lists=GIVEN,
        evaluated=rows("user_index", 0, 1, profile=0, round=0),
        ranked_items=rows("item, item_key", (3, 10)),
        contender="als",
        settings=[9],
    )
    assert found == [(9, 0, [None, 3]), (9, 1, [])]


def test_listless_users():
    means = rows("setting, length", (9, 0), (9, 4), (9, 0), (1, 0))
    assert select("listless_users", "users, listless", user_means=means, settings=[9]) == [(3, 2)]
