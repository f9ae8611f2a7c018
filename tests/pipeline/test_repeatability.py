"""Same rows, same answer."""

import random

import pytest
from support import frame_of, random_pairs, snapshot

import cfduck

PAIRS = random_pairs(11, users=50, items=15, longest=7)
LOG = frame_of(PAIRS).assign(rating=[random.Random(n).randint(1, 5) for n in range(len(PAIRS))])
OPTIONS = {"methods": "user,item,hybrid", "similarity": "rare,pearson", "k": [2, 9]}


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    return snapshot(cfduck.run(LOG, db=tmp_path_factory.mktemp("first") / "first.duckdb", **OPTIONS))


@pytest.mark.parametrize(("threads", "batch_size"), [(1, 10**9), (4, 500)])
def test_row_order_threads_and_batch_size_change_no_table(expected, threads, batch_size):
    shuffled = LOG.sample(frac=1, random_state=threads)
    assert snapshot(cfduck.run(shuffled, threads=threads, batch_size=batch_size, **OPTIONS)) == expected


def test_a_batch_for_each_entity_changes_no_table():
    whole, single = (cfduck.fit(LOG, db=f"{size}.duckdb", methods="hybrid", batch_size=size) for size in (10**9, 1))
    assert snapshot(whole) == snapshot(single)
