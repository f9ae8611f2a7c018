"""Published figures on public data."""

import pytest
from support import public_data, query, records

import cfduck


def test_gowalla_gives_the_published_figures():
    folder = public_data("gowalla")
    options = {"methods": "item", "similarity": "cosine", "k": 100, "top": 20}
    db = cfduck.sweep(folder / "train.parquet", test=folder / "test.parquet", **options)
    figures = {row["method"]: (row["recall"], row["ndcg"]) for row in records(db, "sweep")}
    assert figures["popular"] == pytest.approx((0.0416, 0.0317), abs=0.00005)
    assert figures["item"] == pytest.approx((0.1157, 0.0840), abs=0.001)
    assert query(db, "SELECT beats_baseline FROM cf.verdict") == [(True,)]


@pytest.fixture(scope="module")
def movielens(tmp_path_factory):
    """The setting that the default grid chooses, without the cost of the others."""
    path = tmp_path_factory.mktemp("movielens") / "ratings.duckdb"
    log = public_data("movielens-small/ratings.csv")
    return cfduck.run(log, db=path, methods="next", similarity="baseline", k=100, trend=0)


def test_on_movielens_what_comes_next_beats_all_time_bestsellers(movielens):
    (verdict,) = records(movielens, "verdict")
    assert (verdict["users"], verdict["baseline"]) == (336, "recent")
    assert verdict["recall"] >= 0.095
    assert query(movielens, "SELECT outcome FROM cf.contenders WHERE contender = 'popular'") == [("gain",)]


@pytest.mark.xfail(strict=True, reason="on the 336 judged users, the lead's interval reaches just below 0")
def test_on_movielens_it_is_a_gain_over_recent_bestsellers_too(movielens):
    assert query(movielens, "SELECT beats_baseline FROM cf.verdict") == [(True,)]


def test_movielens_ratings_are_predicted_at_least_as_well_as_by_surprises_svd():
    folder = public_data("movielens-small")
    options = {"methods": "item", "similarity": "baseline", "k": 40, "time": "none"}
    db = cfduck.sweep(folder / "train.parquet", test=folder / "test.parquet", **options)
    assert query(db, "SELECT rmse FROM cf.verdict")[0][0] <= 0.9279


def test_the_retail_log_needs_no_flag_and_every_line_is_accounted_for():
    db = cfduck.fit(public_data("online-retail/orders.csv.gz"), k=10)
    chosen = "SELECT count(DISTINCT user_id), count(DISTINCT item_id), count(*) FROM cf.interactions"
    assert query(db, chosen) == [(4339, 3665, 266_802)]
    # With those that have only returns.
    assert query(db, "SELECT users, items FROM cf.run") == [(4372, 3684)]
    lines = "SELECT (SELECT count(*) FROM cf.events) + (SELECT sum(rows) FROM cf.left_out)"
    assert query(db, lines) == [(541_909,)]
    assert query(db, "SELECT count(*) FROM cf.recommendations WHERE name IS NULL") == [(0,)]
