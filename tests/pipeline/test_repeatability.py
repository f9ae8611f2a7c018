"""Same rows, same answer."""

import random

import pytest
from generators import frame, planted_taste
from support import frame_of, query, random_pairs, records, snapshot

import cfduck

PAIRS = random_pairs(11, users=30, items=15, longest=7)
RATED = frame_of(PAIRS).assign(rating=[random.Random(n).randint(1, 5) for n in range(len(PAIRS))])
# Over 900 users return in the last period, so the race has two rounds.
LARGE = frame(planted_taste(7, users=2300, items=36, days=140, visits=9, basket=2))
RACE = {"methods": "user,next", "similarity": "rare", "k": [1, 30], "trend": [0, 14], "backtest": 2}


@pytest.fixture(scope="module")
def raced(tmp_path_factory):
    return cfduck.run(LARGE, db=tmp_path_factory.mktemp("raced") / "raced.duckdb", threads=1, **RACE)


def test_clear_losers_rest_on_fewer_users(raced):
    ((choosers,),) = query(raced, "SELECT choosing_users FROM cf.run")
    rows = records(raced, "sweep")
    assert {row["users"] for row in rows if row["k"] == 1} == {300}
    assert {row["users"] for row in rows if row["chosen"] or not row["k"]} == {choosers}
    assert choosers > 450
    assert all(row["behind_low"] > 0 for row in rows if row["k"] == 1)


def test_row_order_threads_and_batch_size_change_no_table_of_a_race(raced):
    shuffled = LARGE.sample(frac=1, random_state=0)
    assert snapshot(cfduck.run(shuffled, threads=4, batch_size=100_000, **RACE)) == snapshot(raced)


def test_nor_of_a_search_with_ratings():
    options = {"methods": "item,hybrid", "similarity": "pearson", "k": [2, 9], "trials": 3}
    first = cfduck.tune(RATED, db="first.duckdb", threads=1, batch_size=10**9, **options)
    shuffled = RATED.sample(frac=1, random_state=0)
    assert snapshot(cfduck.tune(shuffled, threads=4, batch_size=500, **options)) == snapshot(first)


def test_a_batch_for_each_entity_changes_no_table():
    log, options = LARGE[:60], {"methods": "hybrid", "trend": 7, "repeats": True}
    whole, single = (cfduck.fit(log, db=f"{size}.duckdb", batch_size=size, **options) for size in (10**9, 1))
    assert snapshot(whole) == snapshot(single)
