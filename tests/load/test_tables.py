"""The tables that loading leaves: repeats, catalogues, test files, cuts and updates."""

from datetime import datetime, timedelta, timezone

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
    monkeypatch.setattr("cfduck.load.collapse.ROWS_TO_SLICE", 0)
    log = "user,item\n" + "".join(f"{user},1\n" for user in range(users)) * 2
    assert read(log).pairs("count") == [(user, 1, 2) for user in range(users)]


def test_only_the_results_stay_with_their_promised_types(read, tmp_path):
    result = read("user,item\r\n1,a\r\n")
    names = {name.removesuffix("_stored") for (name,) in result.rows("SHOW TABLES")}
    assert names == {"users", "items", "labels", "interactions", "known", "left_out"}
    assert not list(tmp_path.glob("*.txt"))
    types = {name: [row[1] for row in result.rows(f"DESCRIBE {name}")] for name in names}
    pairs = ["INTEGER", "INTEGER", "BIGINT", "DOUBLE", "TIMESTAMP", "TIMESTAMP", "DOUBLE", "TIMESTAMP"]
    assert types == {
        "users": ["INTEGER", "BIGINT"],
        "items": ["INTEGER", "VARCHAR", "VARCHAR", "VARCHAR", "INTEGER"],
        "labels": ["INTEGER", "VARCHAR", "VARCHAR", "BIGINT", "BOOLEAN"],
        "interactions": pairs,
        "known": pairs,
        "left_out": ["VARCHAR", "VARCHAR", "BIGINT"],
    }


@pytest.mark.parametrize("cut", [day(2), datetime(2024, 1, 2, 2, tzinfo=timezone(timedelta(hours=2)))])
def test_nothing_from_the_cut_on_is_known(read, cut):
    assert read(LOG, cut=cut).pairs(*COLUMNS, of="known") == [
        (1, "a", 1, day(1), day(1), 5, day(1)),
        (2, "b", 1, None, None, 1, None),
    ]


def test_test_rows_are_interactions_but_not_known(read):
    result = read("user,item\n1,1\n2,1\n", test="item,user\n1,1\n1,1.0\nx,3\n,3\n")
    assert result.pairs("count") == [(1, "1", 3), (2, "1", 1), (3, "x", 1)]
    assert result.pairs("count", of="known") == [(1, "1", 1), (2, "1", 1)]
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


@pytest.fixture
def update(read):
    """Loads a log on top of an earlier result, in that result's engine."""

    def update(earlier, log, **options):
        earlier.rows(
            "CREATE TABLE earlier_interactions AS SELECT * EXCLUDE (user_index, item_key, name, category, "
            "catalogue_place) FROM interactions JOIN users USING (user_index) JOIN items USING (item_key);"
            "CREATE TABLE earlier_items AS FROM items; CREATE TABLE earlier_labels AS FROM labels"
        )
        return read(log, earlier.engine, earlier=True, **options)

    return update


def test_an_update_merges_with_earlier_interactions(read, update):
    result = update(read(LOG), "user,item\n1,a\nx,7\n")
    assert result.pairs("weight", *COLUMNS) == [
        ("1", "a", 5, 5, day(1), day(3), 3, day(2)),
        ("2", "b", 1, 1, None, None, 1, None),
        ("3", "a", 1, 1, day(4), day(4), 4, day(4)),
        ("x", "7", 1, 1, None, None, None, None),
    ]
    assert (result.loaded.has_time, result.loaded.has_rating) == (True, True)


def test_an_update_keeps_earlier_names_until_a_catalogue_replaces_them(read, update):
    def earlier():
        return read("user,item\n1,1\n1,2\n", items="item,name\n3,Unsold\n2,Two\n1,One\n")

    log = "user,item,title\n2,1,Other\n2,4,Four\n"
    kept = [(1, "One", None, 2), (2, "Two", None, 1), (3, "Unsold", None, 0), (4, "Four", None, None)]
    assert update(earlier(), log).items() == kept
    replaced = [(1, "New", None, 0), (2, "Two", None, None), (4, "Four", None, None)]
    assert update(earlier(), log, items="item,name\n1,New\n").items() == replaced


def test_a_fingerprint_depends_on_the_rows_alone(read, write):
    texts = ["1,2\n3,4\n", "3,4\n\n1,2\n", "1,4\n3,2\n", "1,2\n3,4\n3,4\n", "01,2\n3,4\n"]
    together = read([write("user,item\n" + text) for text in texts]).loaded.fingerprints
    assert together[0] == together[1] == read("user,item\n" + texts[0]).loaded.fingerprints[0]
    assert len(set(together)) == 4


def test_a_log_that_is_in_the_database_adds_nothing(read, update, write):
    earlier = read(LOG)
    before = earlier.tables()
    result = update(earlier, LOG, skip=earlier.loaded.fingerprints)
    assert result.tables() == before
    assert (result.loaded.rows_kept, result.left_out()) == (0, {"already in the database": 6})
    logs = [write(LOG), write(HEADER + "9,z,,\n")]
    assert read(logs, skip=earlier.loaded.fingerprints).pairs() == [(9, "z")]


def test_online_retail_needs_no_flags(read, public_data):
    result = read(public_data / "online-retail" / "orders.csv.gz")
    counts = "(SELECT count(*) FROM users), (SELECT count(name) FROM items), count(*) FROM interactions"
    assert result.rows(f"SELECT {counts}") == [(4_339, 3_665, 266_802)]
    assert result.loaded.rows_kept + sum(result.left_out().values()) == result.loaded.rows_read == 541_909
    assert result.left_out()["no user"] == 135_080
    assert 17850 in result.users()


def test_gowalla_needs_no_flags(read, public_data):
    result = read(public_data / "gowalla" / "train.parquet", test=public_data / "gowalla" / "test.parquet")
    counts = ", ".join(f"(SELECT count(*) FROM {name})" for name in ("users", "items", "known", "interactions"))
    assert result.rows(f"SELECT {counts}") == [(29_858, 40_981, 810_128, 810_128 + 217_242)]
