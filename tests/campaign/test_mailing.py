"""The mailing against a walk down each user's whole ranking, as the brute-force reference gives it."""

import random
import warnings
from collections import Counter
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from generators import fashion_only, frame, planted_taste
from reference_events import Event
from support import cfduck_command, expected_list, log_of, query, reference_of

import cfduck

# The short histories at the end are full of twins.
EVENTS = planted_taste(3, users=30, items=24, visits=3, pull=5)
EVENTS += [Event(user, 100 + user % 2, 170.0) for user in range(31, 39)]
MODELS = {
    "user": {"method": "user", "k": 2},
    "item, trend": {"method": "item", "k": 3, "trend": 14},
    "hybrid": {"method": "hybrid", "k": 2},
    "next": {"method": "next", "k": 3},
    "repeats": {"method": "user", "k": 3, "repeats": True, "trend": 30},
    "rules": {"method": "user", "k": 2, "extend_with_rules": True},
}


def category_of(item):
    return f"kind {item % 4}" if item % 7 else None


def catalogue_of(events):
    items = sorted({event.item for event in events})
    return pd.DataFrame({"item": items, "category": map(category_of, items)})


def mailed(db, **options):
    path = cfduck.export(db, "mailing.parquet", overwrite=True, **options)
    return duckdb.sql(f"SELECT * EXCLUDE (name, because_name) FROM '{path}'").fetchall()


def random_filters(seed, users, items):
    rng = random.Random(seed)
    sent = {(rng.choice(users), rng.choice(items)) for _ in range(40)}
    filters = {
        "users": pd.DataFrame({"user": rng.sample(users, len(users) - 6)}),
        "allow_file": pd.DataFrame({"item": rng.sample(items, len(items) * 2 // 3)}),
        "deny_file": pd.DataFrame({"item": rng.sample(items, 3)}),
        "exclude": pd.DataFrame(sorted(sent), columns=["user", "item"]),
        "max_per_category": 1 + seed % 2,
    }
    left_out = [(), ("users", "allow_file"), ("max_per_category",)][seed]
    return {name: one for name, one in filters.items() if name not in left_out} | {"top": (6, 2, 3)[seed]}


def walked(ranking_of, users, filters):
    def ids(name, default):
        return set(filters[name].iloc[:, 0]) if name in filters else default

    sent, rows = set(filters["exclude"].itertuples(index=False)), []
    for user in sorted(ids("users", users)):
        shelves, listed = Counter(), []
        for item, *rest in ranking_of(user):
            shelf = category_of(item) or item
            is_offered = item in ids("allow_file", {item}) - ids("deny_file", set()) and (user, item) not in sent
            if is_offered and shelves[shelf] < filters.get("max_per_category", 99):
                shelves[shelf] += 1
                listed.append((item, *rest))
        rows += [(user, rank, *row) for rank, row in enumerate(listed[: filters["top"]], 1)]
    return rows


def check_mailings(db, events, ranking_of):
    users, items = (sorted({getattr(event, side) for event in events}) for side in ("user", "item"))
    rankings = {user: ranking_of(user) for user in users}
    for seed in range(3):
        filters = random_filters(seed, users, items)
        assert mailed(db, batch_size=200 if seed else None, **filters) == walked(rankings.get, users, filters)


@pytest.mark.parametrize("name", MODELS)
def test_a_mailing_is_the_filtered_ranking(name):
    options = dict(MODELS[name])
    method, k = options.pop("method"), options.pop("k")
    db = cfduck.fit(frame(EVENTS), items=catalogue_of(EVENTS), methods=method, k=k, top=4, **options)
    reference = reference_of(EVENTS, method, top=99, **options)
    check_mailings(db, EVENTS, lambda user: expected_list(reference, user, method, k, 99, trend=options.get("trend")))


@pytest.mark.parametrize("rival", ["recent", "again"])
def test_a_mailing_of_a_stored_rival(rival):
    events = fashion_only(1, users=25, items=24, visits=4)
    options = {"methods": "item", "similarity": "cosine", "k": 2, "trend": "none", "top": 3, "min_overlap": 99}
    if rival == "again":
        # All that is bought after the cut is a repeat, so no list can beat the user's own items.
        events = [event._replace(time=event.time / 2) for event in events]
        events += [event._replace(time=175.0) for event in events]
        options |= {"top": 12, "repeats": True}
    db = cfduck.run(frame(events), items=catalogue_of(events), cut="2026-05-01", **options)
    assert db.run.method[0] == rival
    ((half_life,),) = query(db, "SELECT trend FROM cf.contenders JOIN cf.sweep USING (setting) WHERE method = 'recent'")
    reference = reference_of(events, "item", top=99, repeats=rival == "again", fallback=half_life, min_overlap=99)
    trend = half_life if rival == "recent" else None
    check_mailings(db, events, lambda user: expected_list(reference, user, rival, None, 99, trend=trend))


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    log = log_of(**{"Ann Lee": ["007", "B"], "Bo Li": ["007", "1E5", "17"], "Cy": ["B", "17", "Café"]})
    return cfduck.fit(log, db=tmp_path_factory.mktemp("shop") / "shop.duckdb")


def pairs(db, **options):
    return {(user, item) for user, _, item, *_ in mailed(db, **options)}


@pytest.mark.parametrize(
    "text",
    [
        "1E5\n17\n",
        "17\r\n1E5",
        "\ufeffitem_id\n'1E5\n17.0\n\n",
        "sku;in stock\n 1E5 ;3\n17;1\n17;1\n",
        "name,Stock Code\nMug,1E5\nCup,17\n",
    ],
)
def test_the_stock_as_users_save_it(shop, text):
    Path("stock.csv").write_bytes(text.encode())
    with warnings.catch_warnings(record=True, action="always") as caught:
        assert pairs(shop, allow_file="stock.csv") == {("Ann Lee", "1E5"), ("Ann Lee", "17"), ("Cy", "1E5")}
    assert [str(one.message) for one in caught] == ["3 of 3 lists have fewer than 10 items: no more pass the filters."]


def test_user_ids_with_spaces_and_another_encoding(shop):
    Path("users.csv").write_text("Customer ID\nAnn Lee\nBo Li\n")
    Path("stock.csv").write_bytes("Café\n".encode("cp1252"))
    found = pairs(shop, users="users.csv", allow_file="stock.csv", encoding="cp1252")
    assert found == {("Ann Lee", "Café"), ("Bo Li", "Café")}
    assert {user for user, _ in pairs(shop, users=pd.Series(["Cy"]))} == {"Cy"}


def test_earlier_mailings_are_excluded_as_they_were_written(shop):
    cfduck.export(shop, "first.csv", top=1)
    second = cfduck_command("export", shop.path, "second.csv", "--top", 1, "--exclude", "first.csv")
    assert (second.returncode, second.stderr) == (0, "")
    both = cfduck_command("export", shop.path, "3.csv", "--plain", "--exclude", "first.csv", "--exclude", "second.csv")
    assert "Note: 3 of 3 lists have fewer" in both.stdout
    third = query(shop, "SELECT user_id, item_id FROM cf.recommendations WHERE rank = 3")
    assert list(pd.read_csv("3.csv", dtype=str)[["user_id", "item_id"]].itertuples(index=False)) == third != []


def test_ids_that_match_nothing_are_counted(shop):
    with pytest.warns(cfduck.CfduckWarning) as caught:
        mailed(
            shop, users=pd.DataFrame({"user": ["Cy", "Di", "Ed"]}), deny_file=pd.DataFrame({"id": ["7", "B"]}), top=1
        )
    assert [str(one.message) for one in caught] == [
        "--users: 2 of 3 user ids match nothing, such as 'Di'.",
        "--deny-file: 1 of 2 item ids match nothing, such as '7'.",
    ]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "is empty"),
        ("item_id\n", {}, "lists no items"),
        ("item_id\nZ\n", {}, "1 of 1 item ids match nothing"),
        ("a,b\nB,17\n", {}, "needs one column named item_id"),
        ("B\n", {"max_per_category": 1}, "needs categories"),
        ("B\n", {"exclude": "stock.csv"}, "needs one column named user_id"),
        ("B\n", {"users": "absent.csv"}, "does not exist"),
    ],
)
def test_a_bad_file_stops_it_and_nothing_is_written(shop, text, options, message):
    Path("stock.csv").write_text(text)
    with pytest.raises(cfduck.CfduckError, match=message):
        cfduck.export(shop, "mailing.csv", allow_file="stock.csv", **options)
    assert [path.name for path in Path().iterdir()] == ["stock.csv"]


def test_a_mailing_never_replaces_its_own_input(shop):
    sent = cfduck.export(shop, "sent.csv").read_bytes()
    with pytest.raises(cfduck.CfduckError, match="is an input"):
        cfduck.export(shop, "sent.csv", exclude="sent.csv", overwrite=True)
    assert Path("sent.csv").read_bytes() == sent
