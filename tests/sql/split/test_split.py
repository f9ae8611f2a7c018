from one_file import NO_NUMBER, NO_TIME, day, rows, select

DIVIDED = rows("item_key, is_later", (1, False), (2, True))
LATER_CHOICES = rows("user_index, item_key, is_repeat", (0, 1, True), (0, 2, False), (1, 3, False))


def test_all_events():
    assert select("all_events", "*", events=rows("item_key", 1, 2)) == [1, 2]


def test_known_events():
    assert select("known_events", "*", divided_events=DIVIDED) == [1]


def test_later_events():
    assert select("later_events", "*", divided_events=DIVIDED) == [2]


def test_by_file():
    events = rows("item_key, is_test", (1, False), (2, True))
    assert select("by_file", "item_key, is_later", events=events) == [(1, False), (2, True)]


def test_by_period_has_its_start_and_not_its_end():
    given = {"events": rows("item_key, time", (0, None), (1, day(1)), (2, day(2)), (3, day(3))), "period_start": day(2)}
    assert select("by_period", "item_key, is_later", **given, period_end=day(3)) == [(0, False), (1, False), (2, True)]
    assert select("by_period", "is_later", **given, period_end=None) == [False, False, True, True]


def test_by_share():
    moments = rows("item_key, draw", (1, 0.1), (2, 0.3), moment=0)
    assert select("by_share", "*", moments=moments, share=0.2) == [(1, True), (2, False)]


def test_by_latest():
    moments = rows("user_index, moment", (0, 1), (0, 2), (0, 3), (1, 9), draw=0)
    found = select("by_latest", "*", moments=moments, boundaries=rows("user_index, moment", (0, 2)))
    assert found == [(0, False), (0, True), (0, True), (1, False)]


def test_moments_go_by_time_then_position_then_a_draw_for_each_pair():
    def ranks(events, **log):
        ids = {"users": rows("user_index, user_id", (0, "u")), "items": rows("item_key, item_id", (1, "a"), (2, "b"))}
        columns = "dense_rank() OVER (ORDER BY moment), item_key"
        return select(
            "moments", columns, events=events, seed=1, **ids, **{"has_time": False, "has_position": False} | log
        )

    timed = rows("item_key, time", (1, day(2)), (2, day(1)), (1, None), user_index=0, position=NO_NUMBER)
    assert ranks(timed, has_time=True) == [(1, 1), (2, 2), (3, 1)]
    placed = rows("item_key, position", (1, 7), (2, 3), user_index=0, time=NO_TIME)
    assert ranks(placed, has_position=True) == [(1, 2), (2, 1)]
    bare = rows("item_key", 1, 2, 1, user_index=0, time=NO_TIME, position=NO_NUMBER)
    assert ranks(bare) in ([(1, 1), (1, 1), (2, 2)], [(1, 2), (2, 1), (2, 1)])


def test_boundaries():
    # User 0 chooses item 1 again at 4, and returns an item at 5. User 1 has a single moment.
    first = [(0, 1, 1, True), (0, 2, 2, True), (0, 3, 3, True), (0, 1, 4, True), (0, 4, 5, False)]
    moments = rows("user_index, item_key, moment, is_choice", *first, (1, 1, 1, True), (1, 2, 1, True))
    assert select("boundaries", "*", moments=moments, last_n=1, repeats=False) == [(0, 3)]
    assert select("boundaries", "*", moments=moments, last_n=9, repeats=False) == [(0, 2)]
    assert select("boundaries", "*", moments=moments, last_n=1, repeats=True) == [(0, 4)]


def test_calendar_passes_over_a_stray_time():
    events = rows("time", *map(day, range(200)), day(9000), day(-9000), is_choice=True)
    assert select("calendar", "earliest, latest", selected_events=events) == [(day(0), day(199))]


def test_later_choices_marks_repeats_and_drops_rejections():
    later = rows("item_key, rejected", (1, False), (2, False), (3, True), user_index=0, first_time=0, rating=0, value=0)
    known = rows("user_index, item_key", (0, 1), (1, 2))
    found = select("later_choices", "item_key, is_repeat", later_interactions=later, interactions=known)
    assert found == [(1, True), (2, False)]


def test_held_out():
    assert select("held_out", "item_key", later_choices=LATER_CHOICES, repeats=False) == [2, 3]
    assert select("held_out", "item_key", later_choices=LATER_CHOICES, repeats=True) == [1, 2, 3]


def test_new_pairs():
    assert select("new_pairs", "*", later_choices=LATER_CHOICES) == [(0, 2), (1, 3)]


def test_testable():
    held_out = rows("user_index, first_time", (0, day(3)), (0, day(2)), (1, day(5)))
    given = {"held_out": held_out, "interactions": rows("user_index", 0, 0, 2)}
    found = select("testable", "user_index, time, is_cold, is_new", **given, is_backtest=True)
    assert found == [(0, day(2), False, False), (1, day(5), True, True)]
    assert select("testable", "is_cold, is_new", **given, is_backtest=False) == [(False, False), (True, False)]


def test_split_counts():
    found = select(
        "split_counts",
        "training_rows, returning_users, held_out_rows, later_pairs, repeats",
        interactions=rows("user_index", 0, 0, 0, 2),
        later_choices=LATER_CHOICES,
        testable=rows("user_index, is_cold, is_new", (0, False, False), (1, True, True)),
    )
    assert found == [(4, 1, 2, 2, 1)]


def test_choosers_are_half_of_the_returning_users_in_rounds():
    given = {
        "testable": rows("user_index, is_new", *((user, user > 8) for user in range(12)), is_cold=False),
        "users": rows("user_index, user_id", *((user, f"u{user}") for user in range(12))),
        "seed": 1,
    }
    assert select("choosers", "round", **given, most_choosers=99, round_ends=[1, 3]) == [0, 1, 1, 2]
    assert select("choosers", "count(*)", **given, most_choosers=3, round_ends=[]) == [3]
    assert select("choosers", "user_index", **given, most_choosers=None, round_ends=[]) == list(range(9))
