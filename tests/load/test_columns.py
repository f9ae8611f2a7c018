"""Recognising columns, and stopping where they leave doubt."""

import subprocess
import sys

import pytest

from cfduck.load import Reading, input_paths


@pytest.mark.parametrize(
    ("user", "item", "time"),
    [
        ("CustomerID", "StockCode", "InvoiceDate"),
        ("userId", "movieId", "timestamp"),
        ("USER_ID", "sku", "created_at"),
        ("Customer No.", "Product Name", "Order date"),
    ],
)
def test_usual_names_are_recognised(read, user, item, time):
    loaded = read(f"shelf,{time},{item},{user}\n9,2024-01-01,a,1\n").loaded
    assert loaded.columns == {"user": user, "item": item, "time": time}
    assert loaded.inputs == ["log.csv"]


def test_an_id_is_preferred_to_a_name(read):
    loaded = read("customer_name,customer_id,product_name,product_id\nAnn,1,Mug,2\n").loaded
    assert loaded.columns == {"user": "customer_id", "item": "product_id", "name": "product_name"}


def test_doubt_stops_with_the_candidates_and_the_flag(read, refusal):
    text = "user_id,customer_id,item\n1,2,3\n"
    assert "'user_id', 'customer_id'. Choose with --user" in refusal(text)
    assert read(text, user="Customer ID").pairs() == [(2, 3)]


def test_none_turns_a_column_off(read):
    result = read("user,item,time,rating,qty\n1,2,soon,good,-1\n", time="none", rating="NONE", quantity="none")
    assert result.pairs("first_time", "rating") == [(1, 2, None, None)]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("who,what,segment,kind\n1,2,Member,Book\n3,4,Guest,Toy\n", {}, "--user from: 'who'"),
        ("who,what\n1,2\n", {}, "--user from: 'who', 'what'"),
        ("user,item\n1,2\n", {"time": "when\n"}, "no column 'when\\n'. Choose with --time"),
        ("user,item\n1,2\n", {"user": "item", "item": "item"}, "cannot be both"),
        ("user,item,item\n1,2,3\n", {}, "Rename"),
        ("user,item\n1,2\n", {"event_weights": "view=1"}, "--event"),
        ("user,item\n1,2\n", {"event_weights": "view"}, "view=1,cart=3"),
        ("user,item\n1,2\n", {"event_weights": "view=x"}, "give a number"),
    ],
)
def test_a_missing_or_misnamed_column_is_refused(refusal, text, options, cause):
    assert cause in refusal(text, **options)


def test_logs_given_together_need_the_same_roles(refusal, write):
    logs = [write("user,item,time\n1,2,3\n", "a.csv"), write("user,item\n1,2\n", "b.csv")]
    assert "b.csv has no time column, but a.csv has" in refusal(logs)


def test_input_paths_lists_each_file_once():
    paths = input_paths(["a.csv", "b.csv", "./a.csv"], Reading(test="t.csv", items="b.csv"))
    assert [path.name for path in paths] == ["a.csv", "b.csv", "t.csv"]


def test_loading_a_plain_csv_imports_no_heavy_library(write):
    script = (
        "import sys, pathlib; from cfduck.runtime.engine import Engine; from cfduck.load import Reading, load;"
        "from cfduck.runtime.scope import Scope; path = pathlib.Path(sys.argv[1]);"
        "load(Scope(Engine.connect()), path, Reading(), scratch=path.parent);"
        "print({'pandas', 'python_calamine'} & set(sys.modules))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, write("user,item\n1,2\n")], text=True)
    assert printed.strip() == "set()"


@pytest.mark.parametrize(
    ("header", "taken"),
    [
        (
            "customer_id,customer_unique_id,product_id,order_purchase_timestamp,order_delivered_customer_date",
            ["customer_unique_id", "product_id", "order_purchase_timestamp"],
        ),
        (
            "Email,Lineitem sku,Created at,Lineitem quantity,Paid at",
            ["Email", "Lineitem sku", "Created at", "Lineitem quantity"],
        ),
        ("user_pseudo_id,item_id,sale_date,birth_date,watch_time", ["user_pseudo_id", "item_id", "sale_date"]),
        ("user,item,Date of purchase,signup_date,release_date", ["user", "item", "Date of purchase"]),
    ],
)
def test_the_exports_of_shops_need_no_flags(read, header, taken):
    loaded = read(f"{header}\n{','.join(['20240101'] * 5)}\n").loaded
    assert (list(loaded.columns.values()), loaded.notes) == (taken, [])
