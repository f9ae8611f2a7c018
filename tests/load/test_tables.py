"""The tables that loading leaves: repeats, catalogues, test files, cuts and updates."""

from datetime import datetime

import pytest

COLUMNS = ("count", "first_time", "last_time", "rating", "rating_time")
HEADER = "user,item,time,rating\n"
LOG = HEADER + "1,a,2024-01-03,\n1,a,2024-01-02,2\n1,a,2024-01-02,3\n1,a,2024-01-01,5\n2,b,,1\n3,a,2024-01-04,4\n"


def day(number):
    return datetime(2024, 1, number)


def test_repeats_keep_their_count_times_and_latest_rating(read):
    assert read(LOG).pairs(*COLUMNS) == [
        (1, "a", 4, day(1), day(3), 3, day(2)),
        (2, "b", 1, None, None, 1, None),
        (3, "a", 1, day(4), day(4), 4, day(4)),
    ]


@pytest.mark.parametrize("users", [1, 4, 11])
def test_collapsing_in_slices_loses_no_user(read, monkeypatch, users):
    monkeypatch.setattr("cfduck.load.interactions.ROWS_TO_SLICE", 0)
    log = "user,item\n" + "".join(f"{user},1\n" for user in range(users)) * 2
    assert read(log).pairs("count") == [(user, 1, 2) for user in range(users)]


def test_only_the_results_stay_with_their_promised_types(read, tmp_path):
    result = read("user,item\r\n1,a\r\n")
    tables = result.rows("SELECT schema_name || '.' || table_name FROM duckdb_tables() ORDER BY 1")
    assert tables == [(f"log.{name}",) for name in ("events", "items", "labels", "left_out", "users")]
    assert not list(tmp_path.glob("*.txt"))
    assert result.scope.columns("users") == {"user_index": "INTEGER", "user_id": "BIGINT", "segment": "VARCHAR"}
    full = read("user,item,time,rating,qty,order,price,plays,event\n1,a,2024-01-01,4,1,7,2,3,view\n")
    assert result.scope.columns("events") == full.scope.columns("events")


def test_the_interactions_of_earlier_events_know_nothing_later(read):
    assert read(LOG).pairs(*COLUMNS, where="coalesce(time < '2024-01-02', TRUE)") == [
        (1, "a", 1, day(1), day(1), 5, day(1)),
        (2, "b", 1, None, None, 1, None),
    ]


def test_test_rows_are_interactions_but_not_known(read):
    result = read("user,item\n1,1\n2,1\n", test="item,user\n1,1\n1,1.0\nx,3\n,3\n")
    assert result.pairs("count") == [(1, "1", 3), (2, "1", 1), (3, "x", 1)]
    assert result.pairs("count", where="NOT is_test") == [(1, "1", 1), (2, "1", 1)]
    assert result.left_out("test") == {"also in training": 2, "no item": 1}
    assert (result.loaded.rows_read, result.loaded.rows_kept) == (6, 5)


def test_a_test_file_without_rows_is_refused(refusal):
    assert "No usable rows in test.csv" in refusal(LOG, test=HEADER)


def test_names_come_from_the_catalogue_then_from_the_log(read):
    log = "user,item,description\n1,1,old\n1,2,z\n2,2,z\n3,2,y\n4,2,\n1,3,q\n2,3,p\n"
    catalogue = "Products,,\nid,name,category\n9,Hat,Clothes\n\n1.0,Mug,\n,Lost,\n9,Cap,Other\n"
    result = read(log, items=catalogue)
    assert result.items() == [
        (1, "Mug", None, 1),
        (2, "z", None, None),
        (3, "p", None, None),
        (9, "Hat", "Clothes", 0),
    ]
    assert result.left_out("catalogue") == {
        "title or header line": 1,
        "blank line": 1,
        "no item": 1,
        "repeated item": 1,
    }


@pytest.mark.parametrize(
    ("catalogue", "options", "item"),
    [
        ('1::"Cats" (1998)::Musical\n', {}, (1, '"Cats" (1998)', "Musical", 0)),
        ("item id\n1\n", {}, (1, None, None, 0)),
        ("a,b,c\nx,1,y\n", {"items_id": "b", "item_name": "c", "item_category": "a"}, (1, "y", "x", 0)),
    ],
)
def test_other_catalogue_layouts(read, catalogue, options, item):
    assert read("user,item\n1,1\n", items=catalogue, **options).items() == [item]


def test_labels_are_normalised_but_ids_are_not(read):
    result = read("user,item,title,category\n1,e\u0301,Red\xa0mug,Cafe\u0301\n1,\xe9,Hat,Caf\xe9\n")
    assert result.items() == [("e\u0301", "Red mug", "Caf\xe9", None), ("\xe9", "Hat", "Caf\xe9", None)]


def test_a_long_catalogue_keeps_its_order(read):
    catalogue = "item,name\n" + "".join(f"{item},{'x' * 60}\n" for item in range(299_999, -1, -1))
    result = read("user,item\n1,1\n", items=catalogue)
    assert result.rows("SELECT count(*) FROM items WHERE item_id + catalogue_place = 299999") == [(300_000,)]


def test_online_retail_needs_no_flags(read, public_data):
    result = read(public_data / "online-retail" / "orders.csv.gz")
    counts = "count(DISTINCT user_index), count(DISTINCT item_key), count(*)"
    assert result.rows(f"SELECT {counts} FROM interactions") == [(4_339, 3_665, 266_802)]
    assert result.rows("SELECT (SELECT count(*) FROM users), count(name) FROM items") == [(4_372, 3_684)]
    assert (result.loaded.rows_read, result.left_out()) == (541_909, {"no user": 135_080})
    assert result.rows("SELECT count(*) FROM events") == [(result.loaded.rows_kept,)] == [(541_909 - 135_080,)]
    assert [result.loaded.columns[role] for role in ("order", "value")] == ["InvoiceNo", "UnitPrice"]
    assert 17850 in result.users()


@pytest.mark.parametrize(
    ("name", "roles", "rows"),
    [
        ("groceries/transactions.parquet", "user item time quantity order value", 728_336 - 4_099),
        ("amazon-sequences/beauty.parquet", "user item position", 198_502),
        ("movielens-small/ratings.csv", "user item time rating", 100_004),
    ],
)
def test_other_public_logs_need_no_flags(read, public_data, name, roles, rows):
    loaded = read(public_data / name).loaded
    assert (list(loaded.columns), loaded.rows_kept, loaded.notes) == (roles.split(), rows, [])


def test_gowalla_needs_no_flags(read, public_data):
    result = read(public_data / "gowalla" / "train.parquet", test=public_data / "gowalla" / "test.parquet")
    counts = "(SELECT count(*) FROM users), (SELECT count(*) FROM items), count(*), count_if(is_test)"
    assert result.rows(f"SELECT {counts} FROM events") == [(29_858, 40_981, 810_128 + 217_242, 217_242)]
