"""Ids, times, ratings and event weights."""

from datetime import datetime

import pytest


def log_of(column, values):
    """A log in which user n has the nth value."""
    return f"user,item,{column}\n" + "".join(f'{user},a,"{value}"\n' for user, value in enumerate(values))


@pytest.mark.parametrize(
    ("written", "users"),
    [
        (["10", "9", "-1", "9223372036854775807"], [-1, 9, 10, 2**63 - 1]),
        (["10", "7", "007", "-0"], ["-0", "007", "7", "10"]),
        (["1" + "0" * 19 + "1", "1" + "0" * 20, "9"], ["9", "1" + "0" * 20, "1" + "0" * 19 + "1"]),
        (["1E5", "100000", "0x10", "16", "1_0", "+1"], ["16", "100000", "+1", "0x10", "1E5", "1_0"]),
        (["NA", "null", "é", "e", "E", "猫"], ["E", "NA", "e", "null", "é", "猫"]),
        (["17850.0", "17850", "9.00"], [9, 17850]),
        (["17850.0", "A1"], ["17850", "A1"]),
        (["1.10", "1.1", "1.0", "1"], ["1", "1.0", "1.1", "1.10"]),
    ],
)
def test_ids_are_ordered_and_never_merged(read, written, users):
    result = read("user,item\n" + "".join(f"{text},{text}\n" for text in written))
    assert result.pairs() == [(user, user) for user in users]
    assert result.rows("SELECT user_index FROM users ORDER BY 1") == [(n,) for n in range(len(users))]


def test_a_late_id_that_is_no_number_keeps_its_spelling(read, write):
    logs = [write("user,item\n7,1\n"), write("user,item\n" + "7,1\n" * 50_000 + "007,1\n")]
    assert read(logs).pairs("count") == [("007", 1, 1), ("7", 1, 50_001)]


def test_every_unambiguous_spelling_of_a_time_is_read(read):
    spellings = [
        "2024-03-05 14:07:00",
        "2024-03-05T14:07",
        "2024-03-05T14:07:00.000Z",
        "2024-03-05 16:07:00+02:00",
        "2024-03-05 16:07+02",
        "2024-03-05 09:07:00 -0500",
        "2024-03-05 14:07:00 UTC",
        "2024-03-05 02:07:00 PM",
        "2024/3/5 2:07 pm",
        "20240305T140700Z",
        "5 March 2024 14:07",
        "05-Mar-24 14:07",
        "Mar 5th, 2024 at 2:07 p.m.",
        "Tue, 05 Mar 2024 14:07:00 GMT",
        "2024年3月5日 14:07",
        "1709647620",
        "1709647620.0",
        "1.70964762e9",
        "1709647620000",
        "1709647620000000",
        "1709647620000000000",
    ]
    times = read(log_of("time", spellings)).values("first_time")
    assert dict(zip(spellings, times, strict=True)) == dict.fromkeys(spellings, datetime(2024, 3, 5, 14, 7))


@pytest.mark.parametrize(
    ("written", "order", "first"),
    [
        (["03/04/2024", "25/04/2024"], None, datetime(2024, 4, 3)),
        (["03/04/2024", "04/25/2024"], None, datetime(2024, 3, 4)),
        (["3.4.24 0:05", "25.4.24 1:00"], None, datetime(2024, 4, 3, 0, 5)),
        (["3/4/99 12:05 AM", "4/25/99 1:00 PM"], None, datetime(1999, 3, 4, 0, 5)),
        (["04/04/2024"], None, datetime(2024, 4, 4)),
        (["03/04/24"], "dmy", datetime(2024, 4, 3)),
        (["03/04/24"], "mdy", datetime(2024, 3, 4)),
        (["03/04/24"], "ymd", datetime(2003, 4, 24)),
        (["20240305", "20231231"], None, datetime(2024, 3, 5)),
        (["20240305140700"], None, datetime(2024, 3, 5, 14, 7)),
        (["45356.5", "45000"], None, datetime(2024, 3, 5, 12)),
        (["7", "45000"], None, datetime(1970, 1, 1, 0, 0, 7)),
        (["881250949000"], None, datetime(1997, 12, 4, 15, 55, 49)),
    ],
)
def test_the_whole_column_or_the_flag_settles_a_time(read, written, order, first):
    assert read(log_of("date", written), date_order=order).values("first_time")[0] == first


@pytest.mark.parametrize(
    ("written", "mark", "ratings"),
    [
        (["4,5", "1.234,5", "1,234"], None, [4.5, 1234.5, 1.234]),
        (["4.125", "-1", "2.5e-1"], None, [4.125, -1, 0.25]),
        (["1,234.5", "1,234"], None, [1234.5, 1234]),
        (["４．５", "(2)", "3 EUR"], None, [4.5, -2, 3]),  # noqa: RUF001
        (["1,234"], "point", [1234]),
        (["1.234"], "comma", [1234]),
    ],
)
def test_the_whole_column_or_the_flag_settles_a_rating(read, written, mark, ratings):
    assert read(log_of("rating", written), decimal=mark, rating_scale=(-2, 2000)).values("rating") == ratings


@pytest.mark.parametrize(
    ("column", "written", "cause"),
    [
        ("date", ["01/01/2024", "03/04/2024"], "--date-order dmy or --date-order mdy"),
        ("date", ["2024-01-01", "24-03-15"], "--date-order dmy or --date-order ymd"),
        ("date", ["25/01/2024", "01/25/2024", "26/01/2024"], "does not fit"),
        ("date", ["2024-01-01", "2024-02-30"], "--time"),
        ("date", ["20240101", "20241301"], "--time"),
        ("date", ["2024-01-01", "2024-06-01 10:00:00 BST"], "--time"),
        ("date", ["2024-01-01", "1/25/2024 13:00 PM"], "--time"),
        ("date", ["2024-01-01", "25/01/202"], "--time"),
        ("date", ["2024-01-01", "infinity"], "--time"),
        ("date", ["2024-01-01", "1e99"], "--time"),
        ("rating", ["4", "1,234"], "--decimal point or --decimal comma"),
        ("rating", ["4", "inf"], "--rating"),
        ("rating", ["4", "#DIV/0!"], "--rating"),
        ("quantity", ["4", "many"], "--quantity"),
    ],
)
def test_a_doubtful_or_bad_value_is_refused_with_its_line(refusal, column, written, cause):
    message = refusal(log_of(column, written))
    assert f"log.csv, line 3: {written[1]!r} in column {column!r}" in message
    assert cause in message


def test_missing_times_and_ratings_are_null(read):
    result = read("user,item,time,rating\n1,a,,\n2,a,N/A,NaN\n,a,never,bad\n")
    assert result.pairs("first_time", "rating") == [(1, "a", None, None), (2, "a", None, None)]
    assert (result.scope.parameters["has_time"], result.scope.parameters["has_rating"]) == (False, False)


EVENTS = "user,item,event\n" + "1,a,view\n" * 10 + "1,a,Purchase\n1,b,refund\n"


@pytest.mark.parametrize("weights", ["view=0.1, purchase=5,refund=0", {"View": 0.1, "purchase": 5, "refund": 0}])
def test_event_weights_are_summed_exactly(read, weights):
    result = read(EVENTS, event_weights=weights)
    assert result.pairs("count", "weight") == [(1, "a", 11, 6.0)]
    assert result.left_out() == {"event weight of zero": 1}


def test_every_row_weighs_one_without_weights(read):
    assert read(EVENTS).values("weight") == [11, 0]


def test_event_types_without_a_weight_are_listed(refusal):
    assert "'purchase'. Add them to --event-weights" in refusal(EVENTS, event_weights="view=1")
