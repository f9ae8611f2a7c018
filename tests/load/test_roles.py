"""Orders, revenue, counts, positions, segments, returns and negative events."""

from datetime import datetime
from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st


def test_an_order_belongs_to_one_user(read):
    result = read("user,item,basket\n1,a,7\n1,b,7.0\n1,c,8\n2,a,7\n2,b,\n")
    assert [key for *_, key in result.pairs("order_key", of="events")] == [0, 0, 1, 2, None]


@pytest.mark.parametrize(
    ("column", "options", "values"),
    [
        ("UnitPrice", {}, [(3 - 1) * 0.1, 2 * 1200.5]),
        ("line_total", {}, [0.1 - 0.1, 1200.5]),
        ("Umsatz", {"value": "Umsatz"}, [0.1 - 0.1, 1200.5]),
    ],
)
def test_the_value_is_the_revenue_net_of_returns(read, column, options, values):
    log = f'user,item,qty,{column}\n1,a,3,0.1\n1,a,-1,0.1\n1,b,2,"$1,200.50"\n'
    assert read(log, **options).values("value") == values


@pytest.mark.parametrize("column", ["count", "plays", "weight"])
def test_counts_are_the_weight(read, column):
    result = read(f"user,item,{column}\n1,a,50\n1,a,0.5\n1,b,\n1,c,0\n")
    assert result.pairs("count", "weight") == [(1, "a", 2, 50.5), (1, "b", 1, 1)]
    assert result.left_out() == {"count of zero": 1}


@pytest.mark.parametrize(
    "log",
    [
        "user,item,position,price,count\n1,a,left,free,many\n",
        "user,item,order_id,invoice_no,plays,hours\n1,a,1,2,3,4\n",
        "user,item,qty,weight\n1,a,1,0\n",
    ],
)
def test_a_column_that_only_has_the_name_of_an_extra_role_is_passed_over(read, log):
    result = read(log)
    assert result.pairs("weight") == [(1, "a", 1)]
    assert set(result.loaded.columns) <= {"user", "item", "quantity"}


def test_a_late_bad_value_stops_only_a_column_that_was_named(read, refusal):
    log = "user,item,price\n" + "1,a,2\n" * 300 + "1,a,ask\n"
    result = read(log)
    assert result.values("value") == [600]
    assert "'ask'" in result.notes[0]
    assert "line 302: 'ask'" in refusal(log, value="price")


def test_a_position_orders_the_rows_unless_there_are_times(read):
    result = read("user,item,position,rating\n1,a,10,2\n1,a,9,5\n")
    assert result.pairs("last_position", "rating") == [(1, "a", 10, 2)]
    timed = read("user,item,order_number,date\n1,a,10,2024-01-01\n")
    assert timed.pairs("position", "order_id", of="events") == [(1, "a", None, "10")]


def test_a_user_is_in_their_most_frequent_segment(read):
    result = read("user,item,land\n1,a,UK\n1,b,FR\n1,c,UK\n2,a,\n3,a,NO\n3,b,DE\n", segment="land")
    assert result.rows("SELECT segment FROM users ORDER BY user_index") == [("UK",), (None,), ("DE",)]


def test_without_users_each_order_is_one(read):
    result = read("order_id,product_id\n1,10\n1,11\n2,10\n")
    assert result.pairs() == [(1, 10), (1, 11), (2, 10)]
    assert "each order in 'order_id' is taken as a user" in result.notes[0]


@pytest.mark.parametrize(
    ("options", "rejected"),
    [({}, "bc"), ({"event_weights": "buy=2,meh=-1"}, "bcd"), ({"event_weights": "buy=2,meh=1,dislike=1"}, "c")],
)
def test_negative_events_are_seen_and_not_liked(read, options, rejected):
    result = read("user,item,event\n1,a,buy\n1,b,Dislike\n1,c,buy\n1,c,remove_from_cart\n1,d,meh\n", **options)
    assert result.values("rejected") == [item in rejected for item in "abcd"]


def last_word(events):
    """None for no interaction, else whether the pair is rejected. Units are None for a dislike."""
    held, is_seen = 0, False
    for _, units in sorted(events, key=lambda event: (event[0], -(event[1] or -9))):
        held = 0 if units is None else max(0, held + units)
        is_seen |= units is None or units > 0
    return held == 0 if is_seen else None


@settings(max_examples=8)
@given(st.lists(st.tuples(st.integers(1, 9), st.integers(1, 4), st.sampled_from([1, 3, -1, -2, None])), min_size=20))
def test_a_return_cancels_earlier_purchases_from_its_own_time_on(read, rows):
    lines = [f"1,{item},2024-01-0{day},{units or ''},{'buy' if units else 'dislike'}\n" for item, day, units in rows]
    result = read("user,item,date,qty,event\n" + "".join(lines))
    for end in 3, 5:
        known = sorted((row for row in rows if row[1] < end), key=lambda row: row[0])
        words = {item: last_word([row[1:] for row in group]) for item, group in groupby(known, lambda row: row[0])}
        expected = [(1, item, word) for item, word in words.items() if word is not None]
        assert result.pairs("rejected", where=f"time < '2024-01-0{end}'") == expected


@pytest.mark.parametrize(
    ("log", "time"),
    [
        ("user,item,time,created_at\n1,a,35,2024-01-02\n", datetime(2024, 1, 2)),
        ("user,item,date,time\n1,a,2024-01-02,09:30:00\n", datetime(2024, 1, 2, 9, 30)),
        ("user,item,Order date,Order time\n1,a,25/01/2024,9:30 PM\n", datetime(2024, 1, 25, 21, 30)),
        ("user,item,date,time\n1,a,20240102,09:30\n", datetime(2024, 1, 2, 9, 30)),
        ("user,item,date,time\n1,a,2024-01-02 00:00:00,09:30\n", datetime(2024, 1, 2, 9, 30)),
        ("user,item,date,time\n1,a,2024-01-02 08:00:00,03:20\n", datetime(2024, 1, 2, 8)),
        ("user,item,event_date,event_timestamp\n1,a,20240102,1704182400000000\n", datetime(2024, 1, 2, 8)),
        ("user,item,timestamp,date\n1,a,,2024-01-02\n", datetime(2024, 1, 2)),
    ],
)
def test_the_time_is_the_column_that_holds_dates_with_its_time_of_day(read, log, time):
    assert read(log).values("first_time") == [time]


def test_a_missing_date_or_time_of_day_stays_missing_and_a_duration_is_no_time_of_day(read):
    log, day = "user,item,date,time\n1,a,2024-01-02,09:30\n", datetime(2024, 1, 2)
    assert read(log + "1,b,NA,10:00\n1,c,2024-01-02,NA\n").values("first_time")[1:] == [None, day]
    assert read(log + "1,b,2024-01-02,45:10\n").values("first_time") == [day, day]


def test_an_empty_column_is_no_candidate_and_not_set_is_no_id(read):
    result = read("user_id,user_pseudo_id,item_id\n,1.10,9\n,1.1,9\n,2.5,(not set)\n")
    assert (result.pairs(), result.left_out()) == ([("1.1", 9), ("1.10", 9)], {"no item": 1})


def test_a_mostly_blank_id_stops_where_another_column_is_fuller(read, refusal):
    log = "Email,Lineitem name,Lineitem sku\na,Tea,\na,Jam,\nb,Rye,R1\n"
    assert "--item from: 'Lineitem name'" in refusal(log)
    assert read(log, item="Lineitem sku").left_out() == {"no item": 2}


def ratings(*values):
    return "user,item,rating\n" + "".join(f"{user},a,{value}\n" for user, value in enumerate(values))


@pytest.mark.parametrize(
    ("values", "line", "flags"),
    [
        ([5, 5, 4, 55, 5], 5, ["--count", "--rating"]),
        ([1, 2, 3, 4, 5] * 200 + [10], 1002, ["--rating-scale"]),
        ([1] * 9 + [2, 3, 7, 19, 40], 15, ["--count"]),
        ([7, 0, 0, 0, 10], 3, ["--unrated=0", "--rating-scale=0,10"]),
        ([7, -1, 10], 3, ["--unrated=-1", "--rating-scale=-1,10"]),
    ],
    ids=["a slip", "a slip among many", "plays", "zero", "minus one"],
)
def test_ratings_that_would_make_false_dislikes_are_refused(read, refusal, values, line, flags):
    message = refusal(ratings(*values))
    assert f"line {line}:" in message
    assert all(flag in message for flag in flags)
    assert read(ratings(*values), rating_scale=(-1, 55)).values("rating") == values


@pytest.mark.parametrize(
    "values", [[0, 0, 0, 1], [-1, 1, 1], [-10, -2, 9.5], [1, 1, 1, 5], range(11), [20, 60, 85, 100], [8, 12, 15, 20]]
)
def test_usual_scales_need_no_flag(read, values):
    assert read(ratings(*values)).values("rating") == list(values)


def test_a_marker_for_not_rated_is_a_choice_with_no_rating(read, refusal):
    assert read(ratings(0, 0, 0, 7), unrated=0).values("rating") == [None, None, None, 7]
    assert "line 3: '6'" in refusal(ratings(5, 6), rating_scale=(1, 5))
