"""Folders, patterns, partitions, frames of other libraries, other layouts, and several files as one log."""

import json
import os
from datetime import datetime
from pathlib import Path

import duckdb
import openpyxl
import polars as pl
import pyarrow as pa
import pytest

ROWS = {"user": [1, 2], "item": ["a", "b"], "time": [datetime(2024, 1, 1), datetime(2024, 1, 2)]}
PAIRS = list(zip(*ROWS.values(), strict=True))


@pytest.mark.parametrize(
    "make",
    [
        pl.DataFrame,
        pl.LazyFrame,
        pa.table,
        lambda rows: pa.table(rows).to_reader(),
        lambda rows: duckdb.from_arrow(pa.table(rows)),
    ],
    ids=["polars", "lazy", "arrow", "a stream", "a relation"],
)
def test_frames_of_other_libraries_are_read(read, make):
    assert read(make(ROWS)).pairs("first_time") == PAIRS


@pytest.mark.parametrize("source", ["parts", "parts/*/*.parquet", "parts/**"])
def test_partition_keys_are_columns(read, source):
    rows = pa.table(ROWS)  # noqa: F841
    duckdb.sql("COPY (SELECT user, item, time::DATE AS date FROM rows) TO 'parts' (FORMAT parquet, PARTITION_BY date)")
    Path("parts/_SUCCESS").touch()
    assert read(Path(source)).pairs("first_time") == PAIRS


def test_year_month_and_day_keys_make_a_date(read, write):
    path = write("user,item\n1,a\n", "year=2024/month=3/day=5/part.csv")
    assert read(path).values("first_time") == [datetime(2024, 3, 5)]


def test_a_folder_is_not_its_catalogue_or_its_results(read):
    Path("shop").mkdir()
    for name, text in {"a.csv": "user,item\n1,a\n", "b.tsv": "item\tuser\nb\t1\n", "items.csv": "item\nc\n"}.items():
        Path("shop", name).write_text(text)
    Path("shop/shop.html").write_text("<p>")
    result = read(Path("shop"), items=Path("shop/items.csv"))
    assert (result.pairs(), result.loaded.inputs) == ([(1, "a"), (1, "b")], ["shop"])


@pytest.mark.parametrize("name", ["what?.csv", os.fsdecode(b"caf\xe9.csv"), "it's $a.csv"], ids=range(3))
def test_any_name_of_a_file_is_read(read, write, name):
    assert read(write("user,item\n1,2\n", name)).pairs() == [(1, 2)]


@pytest.mark.parametrize("step", [1, -1])
def test_files_given_together_take_the_same_column(read, write, step):
    logs = [write("user,product\n1,Mug\n"), write("user,product_id,product\n2,10,Mug\n")]
    assert read(logs[::step]).pairs() == [(1, "Mug"), (2, "Mug")]


def test_ids_and_names_are_not_mixed(refusal, write):
    assert "--item" in refusal([write("user,product_id\n1,10\n"), write("user,product_name\n2,Mug\n")])


def test_a_timed_row_occurs_as_often_as_in_the_file_that_has_it_most(read, write):
    once, other = "1,a,2024-01-01\n", "1,b,2024-01-02\n"
    result = read([write("user,item,date\n" + rows) for rows in (once * 2 + other, once * 3, "1.0,a,01.01.2024\n")])
    assert result.pairs("count") == [(1, "a", 3), (1, "b", 1)]
    assert result.left_out() == {"also in an earlier file": 3}


def test_untimed_rows_add_up_unless_the_whole_file_is_the_same(read, write):
    result = read([write("user,item\n" + rows) for rows in ("1,a\n1,b\n", "1,a\n", "1,b\n1,a\n")])
    assert result.pairs("count") == [(1, "a", 2), (1, "b", 1)]


def test_text_ids_of_a_typed_source_join_those_that_a_spreadsheet_wrote(read, write):
    logs = [write("user,item\n7.0,a\n"), pl.DataFrame({"user": ["7"], "item": ["b"]})]
    assert read(logs).pairs() == [("7", "a"), ("7", "b")]


def test_json_keeps_ids_as_written_and_keys_by_their_case(read):
    lines = ['{"user": 1.10, "item": 1e2, "x": 1, "X": "\\": 2.0"}', '{"user":1.1,"item":100}']
    assert read("\n".join(lines)).pairs() == [("1.1", "100"), ("1.10", "1e2")]


def test_a_long_json_array_on_one_line_is_read(read):
    rows = [{"user": user, "item": "é", "note": "x" * 100} for user in range(30_000)]
    assert read(json.dumps(rows, ensure_ascii=False)).loaded.rows_kept == 30_000


def test_hidden_and_unreadable_sheets_are_passed_over_and_long_ids_refused(read, refusal):
    book = openpyxl.Workbook()
    for sheet, user in (book.active, 1), (book.create_sheet("old"), 1234567890123456789):
        sheet.append(["user", "item"])
        sheet.append([user, 2])
    book["old"].sheet_state = "hidden"
    notes = book.create_sheet("notes")
    notes["A1"] = notes["XFD1048576"] = "x"
    book.save("log.xlsx")
    assert read(Path("log.xlsx")).pairs() == [(1, 2)]
    assert "too large to be an exact float" in refusal(Path("log.xlsx"), sheet="old")


@pytest.mark.parametrize(
    ("text", "items"), [('oat milk,"a,b"\n\njam\n', ["oat milk", "a,b", "jam"]), ("7 8 \n\n9\n", [7, 8, 9])]
)
def test_a_basket_on_each_line(read, refusal, text, items):
    assert "--layout baskets" in refusal(text)
    assert set(read(text, layout="baskets").pairs()) == set(zip([1, 1, 3], items, strict=True))


def test_the_baskets_of_two_files_stay_apart(read, write):
    logs = [write("a,b\n"), write("c\n"), write("a,b\n")]
    assert read(logs, layout="baskets").pairs("count") == [("1", "a", 1), ("1", "b", 1), ("2-1", "c", 1)]


def test_a_column_for_each_item(read, refusal):
    text = "who,tea,jam\n1,1,0\n2,,4\n3,0,no\n4,x,0\n"
    assert "--layout wide" in refusal(text)
    result = read(text, layout="wide")
    assert result.pairs("weight") == [(1, "tea", 1), (2, "jam", 4), (4, "tea", 1)]
    assert result.left_out() == {"no item": 1}
    assert read(text, layout="wide", rating="cell").values("rating") == [1, 4, 1]
    frame = pl.DataFrame({"tea": [True, False], "customer": [1, 2], "jam": [None, 2.5]})
    assert read(frame, layout="wide").pairs("weight") == [(1, "tea", 1), (2, "jam", 2.5)]


def test_a_first_line_of_data_is_not_offered_as_names(read, refusal):
    text = "A1,0011,5.0,1300000000\nA2,B0A,4.0,1300000900\n"
    assert "--no-header" in (message := refusal(text))
    assert "A1" not in message
    assert read(text, no_header=True).pairs() == [("A1", "0011"), ("A2", "B0A")]


def test_a_headerless_column_with_one_value_is_not_the_user(read, refusal):
    assert "one value" in refusal("1 70\n1 71\n")
    assert read("1 70\n1 71\n", user=1, item=2).pairs() == [(1, 70), (1, 71)]


def test_an_id_is_skipped_as_it_is_stored_and_one_that_matches_nothing_is_said(read):
    assert read("user,item\n17850.000,a\n2.000,a\n", skip_users=17850).users() == ["2.000"]
    assert read("user,item\n1,2\n1,2.0\n1,1.5\n", skip_items="2").pairs() == [(1, "1.5"), (1, "2.0")]
    result = read("user,item\n7,a\n8,a\n", skip_users="7.0,9", skip_items="z")
    assert result.users() == [8]
    assert [note.public.split(",")[0] for note in result.loaded.notes] == [
        "--skip-users names one user",
        "--skip-items names 'z'",
    ]
