import shutil

import duckdb
import pytest

import cfduck

HOSTILE = [
    "<script>console.error('ran')</script>",
    "<img src=x onerror=console.error(1)>",
    "</style></svg>{{ 7 * 7 }} &amp; -1",
    "W" * 100_000,
]


@pytest.fixture(scope="session")
def hostile_names():
    return HOSTILE


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    """A rated log of two clubs with four items each. Two customers share one more item."""
    folder = tmp_path_factory.mktemp("shop")
    rows = [
        f"customer-{user},{user % 2 * 4 + (user // 2 + step) % 4},{4 + step % 2},2024-01-0{step + 2}"
        for user in range(80)
        for step in range(3)
    ]
    rows += ["customer-0,8,5,2024-01-01", "customer-2,8,5,2024-01-01", ",1,5,2024-01-01"]
    (folder / "a&amp;b.csv").write_text("\n".join(["user,item,rating,time", *rows]))
    names = [*HOSTILE, "e", "f", "g", "h", "private item"]
    (folder / "items.csv").write_text("item,name\n" + "".join(f"{i},{n}\n" for i, n in enumerate(names)))
    return {"log": folder / "a&amp;b.csv", "items": folder / "items.csv", "methods": "item", "top": 2}


@pytest.fixture(scope="session")
def tuned_shop(shop):
    db = shop["log"].with_name("shop.duckdb")
    cfduck.tune(**shop, db=db, trials=2, k="3")
    return db


@pytest.fixture(scope="session")
def demo_db(tmp_path_factory):
    db = tmp_path_factory.mktemp("demo") / "demo.duckdb"
    cfduck.demo(db=db)
    return db


@pytest.fixture
def altered(tmp_path):
    """The report of a copy of a database, after some SQL has changed it."""

    def report(db, sql):
        copy = shutil.copy(db, tmp_path / "altered.duckdb")
        with duckdb.connect(copy) as connection:
            connection.execute(sql)
        return cfduck.report(copy).read_text(encoding="utf-8")

    return report
