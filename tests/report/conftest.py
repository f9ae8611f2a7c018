"""One small database for each outcome and each kind of command. Tests only read them."""

import random
import shutil
from datetime import datetime, timedelta

import duckdb
import pandas as pd
import pytest

import cfduck

HOSTILE = [
    "<script>console.error('ran')</script>",
    "<img src=x onerror=console.error(1)>",
    "</style></svg>{{ 7 * 7 }} &amp; -1",
    "W" * 100_000,
]
START = datetime(2024, 1, 1)
QUICK = {"methods": "item", "similarity": "cosine", "k": "3,10", "top": 3, "trend": "none"}


def club_orders():
    """400 customers in six clubs, who buy only their club's twelve items. Two of them share one more item."""
    rng = random.Random(1)
    countries = {0: "Lone Isle", **dict.fromkeys(range(1, 150), HOSTILE[0])}
    rows = [
        (
            f"customer-{user}",
            user % 6 * 12 + item,
            START + timedelta(rng.uniform(0, 300)),
            5,
            countries.get(user, "Peru"),
        )
        for user in range(400)
        for item in rng.sample(range(12), 6)
    ]
    rows += [(f"customer-{user}", 99, START, 5, "Peru") for user in (300, 306)] + [(None, 1, START, 5, "Peru")]
    return pd.DataFrame(rows, columns=["CustomerID", "item", "time", "revenue", "country"])


@pytest.fixture(scope="session")
def hostile_names():
    return HOSTILE


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("reports")


@pytest.fixture(scope="session")
def shop(folder):
    club_orders().to_csv(folder / "a&amp;b.csv", index=False)
    names = {item: HOSTILE[item % 4] for item in range(72)} | {99: "private item"}
    pd.Series(names, name="name").to_csv(folder / "items.csv", index_label="item")
    return {"log": folder / "a&amp;b.csv", "items": folder / "items.csv"}


@pytest.fixture(scope="session")
def gain(folder, shop):
    return cfduck.run(**shop, **QUICK, db=folder / "my shop.duckdb", segment="country").path


@pytest.fixture(scope="session")
def loss(folder, shop):
    """Lists that start with a customer's own items lose, since nobody buys anything twice."""
    return cfduck.run(**shop, **QUICK, db=folder / "loss.duckdb", repeats=True).path


@pytest.fixture(scope="session")
def no_evidence(study):
    return study.path


@pytest.fixture(scope="session")
def too_few(folder):
    log = pd.DataFrame([("ann", "tea"), ("ann", "jam"), ("bob", "tea")], columns=["user", "item"])
    return cfduck.sweep(log, k="1,2", similarity="cosine", db=folder / "few.duckdb").path


@pytest.fixture(scope="session")
def tuned(folder):
    log = club_orders()[["CustomerID", "item"]].assign(rating=lambda rows: 4 + rows.index % 2)
    return cfduck.tune(log, methods="item", k="3", top=3, trials=3, db=folder / "tuned.duckdb").path


@pytest.fixture(scope="session")
def stale(folder, gain):
    db = shutil.copy(gain, folder / "stale.duckdb")
    late = club_orders().head(1).assign(item=70, time=START + timedelta(301))
    return cfduck.update(db, late).path


@pytest.fixture(scope="session")
def fit_only(folder, shop):
    return cfduck.fit(**shop, methods="item", db=folder / "fit.duckdb", skip_users="customer-7").path


@pytest.fixture
def altered(tmp_path):
    """A copy of a database that some SQL has changed."""

    def copy(db, sql):
        path = shutil.copy(db, tmp_path / "altered.duckdb")
        with duckdb.connect(path) as connection:
            connection.execute(sql)
        return path

    return copy
