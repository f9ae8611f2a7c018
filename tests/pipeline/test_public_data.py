"""Published figures on public data."""

import pytest
from support import cfduck_command, public_data, query, records

import cfduck


def test_gowalla_gives_the_published_figures():
    folder = public_data("gowalla")
    db = cfduck.sweep(folder / "train.parquet", test=folder / "test.parquet", similarity="cosine", k=100, top=20)
    figures = {row["method"]: (row["recall"], row["ndcg"]) for row in records(db, "sweep")}
    assert figures["popular"] == pytest.approx((0.0416, 0.0317), abs=0.00005)
    assert figures["item"] == pytest.approx((0.1157, 0.0840), abs=0.001)
    assert figures["user"] == pytest.approx((0.1657, 0.1354), abs=0.001)
    assert query(db, "SELECT beats_baseline FROM cf.verdict") == [(True,)]


def test_movielens_runs_with_no_flag_and_shows_a_gain():
    result = cfduck_command("run", public_data("movielens-small/ratings.csv"))
    assert (result.returncode, result.stderr) == (0, "")
    assert query("ratings.duckdb", "SELECT users, beats_baseline FROM cf.verdict") == [(671, True)]


def test_movielens_ratings_are_predicted_at_least_as_well_as_by_surprises_svd():
    folder = public_data("movielens-small")
    db = cfduck.sweep(folder / "train.parquet", test=folder / "test.parquet", similarity="cosine,baseline", k=40)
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
