"""Every figure of the reference study, typed in as facts."""

import numpy as np
import pandas as pd
import pytest
from support import query, ratings_of, records

import cfduck
from cfduck.study import streams

SWEEP = [
    ("popular", None, 0.6527, 4.74, 9, None, None),
    ("user", 3, 0.6946, 4.66, 16, None, 4.07),
    ("user", 5, 0.6886, 4.64, 18, 4.89, 4.01),
    ("user", 10, 0.6707, 4.80, 19, 4.71, 3.85),
    ("user", 20, 0.6168, 5.25, 20, 4.51, 3.62),
    ("user", 40, 0.5988, 5.54, 20, 4.14, 3.49),
    ("user", 80, 0.6467, 5.28, 18, 4.08, 3.96),
    ("user", 160, 0.6647, 5.18, 14, 4.72, 4.12),
    ("item", 2, 0.6467, 5.20, 18, None, 3.37),
    ("item", 3, 0.6467, 5.21, 18, None, 3.32),
    ("item", 5, 0.5329, 5.75, 21, None, 2.93),
    ("item", 8, 0.5329, 6.03, 21, None, 3.00),
    ("item", 12, 0.5329, 6.50, 21, None, 2.95),
    ("item", 23, 0.5449, 6.48, 21, None, 2.92),
]
SPARSITY = [
    (1.00, 410, 0.9525, 0, 0.6946, 0.6946, None, 0.6527),
    (0.75, 308, 0.9644, 20, 0.6886, 0.6803, 0.7500, 0.6467),
    (0.55, 221, 0.9744, 52, 0.6587, 0.6783, 0.6154, 0.6347),
    (0.40, 167, 0.9807, 75, 0.6587, 0.6739, 0.6400, 0.6407),
    (0.25, 97, 0.9888, 105, 0.6407, 0.6613, 0.6286, 0.6347),
]


def test_random_stream():
    assert streams.walk(20260218, 3).tolist() == [4164136966, 2680637357, 3221325096]
    assert streams.advanced(streams.seeded(np.array([20260218]))).tolist() == [4164136966]


def test_first_subscriber(study):
    stamp = "round(epoch_us(first_time - '2026-01-01'::TIMESTAMP) / 7342 / pow(2, 32), 6)"
    chosen = query(study, f"SELECT item_id, {stamp} FROM cf.interactions WHERE user_id = 20001 ORDER BY item_id")
    assert chosen == [(1, 0.319230), (2, 0.580519), (3, 0.513954), (5, 0.551782)]


def test_split(study):
    counts = "users, items, interactions, training_rows, evaluated_users"
    assert query(study, f"SELECT {counts} FROM cf.run") == [(360, 24, 577, 410, 167)]
    evaluated = "SELECT user_id FROM cf.interactions WHERE split = 'test'"
    history = f"SELECT round(count(*) / 167, 2) FROM cf.interactions WHERE split = 'train' AND user_id IN ({evaluated})"
    assert query(study, history) == [(1.78,)]


def test_sweep(study):
    assert (
        query(
            study,
            """SELECT method, k, round(hit_rate, 4), round(mean_rank, 2), items_shown,
        if(method = 'user', round(previous_k_overlap, 2), NULL), round(baseline_overlap, 2)
        FROM cf.sweep WHERE method != 'fallback' ORDER BY setting""",
        )
        == SWEEP
    )


def test_sparsity_sweep(study):
    rows = query(study, "FROM cf.sparsity_sweep ORDER BY share DESC")
    assert [tuple(value and round(value, 4) for value in row) for row in rows] == SPARSITY


def test_what_the_tables_hide(study):
    hidden = "SELECT fallback_users, round(personalised_share * 835, 6) FROM cf.sweep WHERE method = 'user' ORDER BY k"
    assert query(study, hidden) == [(136, 39), (119, 89), (93, 206), (60, 396), (3, 704), (0, 832), (0, 833)]
    fallback = "SELECT round(hit_rate, 4), round(mean_rank, 2), items_shown FROM cf.sweep WHERE method = 'fallback'"
    assert query(study, fallback) == [(0.6886, 4.60, 9)]


def test_verdict_is_no_evidence(study):
    (verdict,) = records(study, "verdict")
    assert (verdict["method"], verdict["k"], verdict["baseline"]) == ("user", 3, "fallback")
    assert (verdict["outcome"], verdict["beats_baseline"]) == ("no evidence of a gain", False)
    assert verdict["gain_low"] < 0 < verdict["gain_high"]
    assert verdict["personalised_users"] == 167 - 136


def test_best_setting_wins_12_subscribers_from_popular_and_loses_5(study):
    rows = study.interactions
    training, catalogue = rows[rows.split == "train"], pd.DataFrame({"item": range(24)})
    db = cfduck.fit(training[["user_id", "item_id"]], items=catalogue, catalogue_order=True, methods="user", k=3, top=5)
    lists = db.recommendations.groupby("user_id").item_id.agg(set)
    popular = sorted(range(24), key=lambda item: -(training.item_id == item).sum())
    seen = training.groupby("user_id").item_id.agg(set)
    differences = [
        (row.item_id in lists[row.user_id]) - (row.item_id in [i for i in popular if i not in seen[row.user_id]][:5])
        for row in rows[rows.split == "test"].itertuples()
    ]
    assert (differences.count(1), differences.count(-1)) == (12, 5)


def test_the_demo_is_an_ordinary_run(study):
    # The study's stamps order each history, and are no calendar.
    study.sql("SELECT user_id, item_id, epoch(first_time) AS position FROM cf.interactions").to_csv(
        "log.csv", index=False
    )
    catalogue = pd.DataFrame({"item": range(24)})
    options = {"methods": "user", "similarity": "cosine", "k": [3, 5, 10, 20, 40, 80, 160], "top": 5}
    db = cfduck.sweep("log.csv", items=catalogue, catalogue_order=True, **options)
    assert records(db, "sweep", "setting") == records(study, "sweep", "setting")[:9]


@pytest.mark.parametrize(
    ("method", "first", "second", "cosine"),
    [
        ("user", (5, 1, 4, 5, 0, 5), (5, 3, 1, 3, 4, 0), 0.6326),
        ("item", (0, 1, 2, 1, 4), (5, 1, 4, 0, 3), 0.6269),
    ],
)
def test_worked_cosines_where_zero_is_a_rating(method, first, second, cosine):
    # b rates 99 with 0, which leaves its cosine alone. c is all but a copy of a, and rates it 0.001.
    # So a's prediction is 0.001 / (1 + cosine).
    vectors = {"a": dict(enumerate(first)), "b": dict(enumerate(second)) | {99: 0}}
    vectors["c"] = vectors["a"] | {99: 0.001}
    log = ratings_of(**vectors)
    asked = ("a", 99)
    if method == "item":
        log, asked = log.rename(columns={"user": "item", "item": "user"}), asked[::-1]
    db = cfduck.fit(log, methods=method, similarity="cosine", k=2)
    ((prediction,),) = query(db, "SELECT prediction FROM cf.predict(?, ?)", *asked)
    assert round(0.001 / prediction - 1, 4) == cosine
