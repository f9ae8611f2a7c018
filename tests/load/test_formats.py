"""Parquet, DuckDB files, DataFrames, JSON and workbooks."""

from datetime import date, datetime
from pathlib import Path

import duckdb
import openpyxl
import pandas as pd
import pytest

ORDERS = """
    SELECT * FROM (VALUES ('10', 2.0::DOUBLE, TIMESTAMPTZ '2024-01-01 02:00:00+02', 4.125),
                          ('9', 1.0, NULL, NULL), ('8', 'nan', NULL, NULL))
    AS t (user_id, item_id, time, rating)
"""
ORDER_PAIRS = [("9", 1, None, None), ("10", 2, datetime(2024, 1, 1), 4.125)]


@pytest.fixture
def database(tmp_path):
    path = tmp_path / "shop.duckdb"
    with duckdb.connect(path) as connection:
        connection.execute(f'CREATE TABLE "my orders" AS {ORDERS}')
        connection.execute("CREATE SCHEMA sales; CREATE VIEW sales.products AS SELECT 2 AS id, 'Mug' AS name")
    return path


@pytest.fixture
def workbook(tmp_path):
    def workbook(**sheets):
        book = openpyxl.Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "log.xlsx")
        return tmp_path / "log.xlsx"

    return workbook


def test_parquet_keeps_text_ids_as_text_and_makes_floats_whole(read, tmp_path):
    duckdb.connect().execute(f"COPY ({ORDERS}) TO '{tmp_path / 'log.parquet'}'").close()
    result = read(tmp_path / "log.parquet")
    assert result.pairs("first_time", "rating") == ORDER_PAIRS
    assert result.left_out() == {"no item": 1}


def test_a_database_is_read_and_detached(read, database):
    result = read(database, table="My Orders", items=database, items_table="products")
    assert result.pairs("first_time", "rating") == ORDER_PAIRS
    assert result.items() == [(1, None, None, None), (2, "Mug", None, 0)]
    assert result.rows("SELECT path FROM duckdb_databases() WHERE path IS NOT NULL") == []


def test_the_attached_output_is_read_in_place(read, connect, database):
    engine = connect()
    engine.execute("ATTACH $path AS target", path=str(database))
    result = read(database, engine, table="my orders")
    assert result.pairs("first_time", "rating") == ORDER_PAIRS
    assert result.rows('SELECT count(*) FROM target."my orders"') == [(3,)]


@pytest.mark.parametrize("table", [None, "missing"])
def test_the_tables_are_listed_when_none_fits(refusal, database, table):
    assert "--table from: 'my orders', 'sales.products'" in refusal(database, table=table)


@pytest.mark.parametrize(
    ("column", "users"),
    [
        (pd.Series([2.0, None, 1.0]), [1, 2]),
        (pd.Series([2, None, 2**62 + 1], dtype="Int64"), [2, 2**62 + 1]),
        (pd.Series([2, 10**20], dtype=object), ["2", str(10**20)]),
        (pd.Series([1] * 5_000 + [1.5, 2.0, None], dtype=object), ["1", "2", "1.5"]),
        (pd.Series(["1.0", "1", " 1", None, ""]), ["1", " 1", "1.0"]),
        (pd.Series([10, 9, None], dtype="category"), [9, 10]),
        (pd.Series(["10", "9"], dtype="category"), ["9", "10"]),
    ],
)
def test_a_frame_keeps_its_ids(read, column, users):
    result = read(pd.DataFrame({"user": column, "item": 1, 5: object()}))
    assert result.users() == users
    assert result.loaded.inputs == ["DataFrame"]


def test_a_frame_may_hold_columns_in_its_index(read):
    times = pd.to_datetime(["2024-01-01 01:00:00.123456789"]).tz_localize("Europe/Paris")
    frame = pd.DataFrame({"user": [1], "item": [2], "time": times}).set_index(["user", "time"])
    assert read(frame).pairs("first_time") == [(1, 2, datetime(2024, 1, 1, 0, 0, 0, 123456))]


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"user": [1, 2], "rating": ["4", "good"]}, "DataFrame, row 2: 'good'"),
        ({"user": [1.0, 2.0**53]}, "too large"),
        ({"user": pd.Series([1, 2**24 + 1], dtype="float32")}, "too large"),
        ({"user": [[1, 2], [3]]}, "one id a row"),
    ],
)
def test_a_bad_frame_is_refused(refusal, columns, cause):
    assert cause in refusal(pd.DataFrame(columns | {"item": 1}))


def test_json_lines_keep_long_ids_and_late_keys(read):
    lines = ['{"user": 123456789012345678901, "item": "007"}'] * 30_000 + [""]
    result = read("\n".join([*lines, '{"item": 7, "user": 1, "rating": 4.5}', '{"user": null, "item": 7}']))
    assert result.pairs("rating") == [("1", "7", 4.5), ("123456789012345678901", "007", None)]
    assert result.left_out() == {"blank line": 1, "no user": 1}


def test_a_json_array_is_read(read):
    assert read('[\n  {\n    "user": 1,\n    "item": 2\n  }\n]').pairs() == [(1, 2)]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["// export", '{"user": 1, "item": 2}'], "line 1: '// export' is not one JSON object"),
        (['{"user": 1, "item": 2}', "", '{"user": 1, "ite'], "line 3:"),
        (['{"user": 1, "item": 2}', "", '{"user": 1, "item": 2, "time": "soon"}'], "line 3: 'soon'"),
        (['{"user": 1, "item": [2, 3]}'], "one id a row"),
    ],
)
def test_bad_json_is_refused(refusal, lines, cause):
    assert cause in refusal("\n".join(lines))


def test_a_workbook_is_read_from_the_sheet_that_holds_a_log(read, workbook):
    rows = [
        ["Orders"],
        [],
        [None, "Customer ID", "SKU", "Date"],
        [None, 17850.0, "007", datetime(2024, 3, 4, 5, 6)],
        [],
        [None, 2, 123456789012345, date(2024, 3, 4)],
    ]
    result = read(workbook(notes=[["Read me"]], orders=rows))
    assert result.pairs("first_time") == [
        (2, "123456789012345", datetime(2024, 3, 4)),
        (17850, "007", datetime(2024, 3, 4, 5, 6)),
    ]
    assert result.left_out() == {"title or header line": 2, "blank line": 1}


def test_two_sheets_of_logs_need_the_flag(read, refusal, workbook):
    path = workbook(May=[["user", "item"], [1, 2]], June=[["user", "item"], [3, 4]])
    assert "--sheet from: 'May', 'June'" in refusal(path)
    assert read(path, sheet="june").pairs() == [(3, 4)]
    assert read(path, sheet="May", test=path, test_table="June").pairs(where="NOT is_test") == [(1, 2)]


def test_a_workbook_that_spans_too_many_cells_is_refused(refusal, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["user", "item"])
    book.active["XFD1048576"] = 1
    book.save(tmp_path / "wide.xlsx")
    assert "cells" in refusal(tmp_path / "wide.xlsx")


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        (Path("absent.csv"), "does not exist"),
        (Path(), "no file to read"),
        (Path("*.csv"), "no file to read"),
        ([], "No log"),
        (5, "Give paths"),
    ],
)
def test_what_is_no_file_is_refused(refusal, log, cause):
    assert cause in refusal(log)
