"""Small inputs that other recommenders get wrong."""

import math

import numpy as np
import pandas as pd
import pytest
from support import cfduck_command, frame_of, log_of, query, ratings_of, records

import cfduck

SMALL = log_of(a="A", b="AB", c="CD")
QUICK = {"similarity": "cosine", "k": 5, "trend": 0}


def row_of(db, method):
    return next(row for row in records(db, "sweep") if row["method"] == method)


@pytest.mark.parametrize("method", ["user", "item"])
def test_a_short_list_is_never_padded_with_seen_items(method):
    db = cfduck.fit(SMALL, methods=method, top=3)
    # D was chosen more recently than C.
    expected = [("B", "neighbours"), ("D", "fallback"), ("C", "fallback")]
    assert query(db, "SELECT item_id, source FROM cf.recommendations WHERE user_id = 'a'") == expected
    assert query(db, "SELECT item_id, source FROM cf.recommend('a')") == expected


def test_a_shorter_list_is_the_start_of_a_longer(study):
    for user in range(20001, 20011):
        short, long = (query(study, "FROM cf.recommend(?, top := ?)", user, top) for top in (2, 5))
        assert (short, len(long)) == (long[:2], 5)


def test_precision_divides_by_the_list_length():
    db = cfduck.sweep(SMALL, test=log_of(a="B"), methods="item", **QUICK, top=2)
    assert (row_of(db, "item")["precision"], row_of(db, "item")["recall"]) == (0.5, 1.0)


@pytest.mark.parametrize("method", ["user", "item"])
def test_a_user_with_no_neighbour_stays_in_the_metrics(method):
    log = log_of(a="A", b="AB", c="C")
    row = row_of(cfduck.sweep(log, test=log_of(a="B", c="Z"), methods=method, **QUICK, top=1), method)
    assert (row["users"], row["recall"], row["neighbourless"]) == (2, 0.5, 1)


def test_a_user_with_exactly_two_items_is_evaluated():
    db = cfduck.sweep(log_of(a="AB", b="A"), methods="item", **QUICK)
    assert query(db, "SELECT user_id, item_id FROM cf.interactions WHERE split = 'test'") == [("a", "B")]
    assert row_of(db, "popular")["users"] == 1


def test_repeats_are_one_interaction_on_one_side_of_the_split():
    db = cfduck.sweep(log_of(a="ABA", b="BB"), methods="item", **QUICK)
    assert query(db, "SELECT user_id, item_id, split, count FROM cf.interactions ORDER BY ALL") == [
        ("a", "A", "train", 2),
        ("a", "B", "test", 1),
        ("b", "B", "train", 2),
    ]


def test_norms_run_over_whole_vectors():
    # b and c share only S with a. Over shared items both cosines would be 1, and the prediction 3.
    log = ratings_of(a={"S": 1, "A": 5}, b={"S": 5, "T": 5}, c={"S": 5, "T": 1, "C": 5})
    db = cfduck.fit(log, methods="user", similarity="cosine")
    b, c = 5 / math.sqrt(26 * 50), 5 / math.sqrt(26 * 51)
    assert db.predict("a", "T").prediction[0] == pytest.approx((5 * b + c) / (b + c))


@pytest.mark.parametrize(("similarity", "rating"), [("cosine", 0), ("pearson", 3.7)])
def test_a_flat_user_has_no_neighbour_and_a_labelled_fallback(similarity, rating):
    log = ratings_of(a=dict.fromkeys("ABD", rating), b={"A": 5, "B": 1, "C": 4})
    db = cfduck.fit(log, methods="user", similarity=similarity, rating_scale=(0, 5))
    ((prediction, neighbours, source),) = query(db, "FROM cf.predict('a', 'C')")
    assert (neighbours, source) == (0, "fallback")
    assert 0 <= prediction <= 5


def test_nobody_is_their_own_neighbour():
    db = cfduck.fit(ratings_of(a={"A": 5, "B": 5}, b={"A": 5, "B": 2}), methods="user", similarity="cosine", k=1)
    assert db.predict("a", "B").prediction[0] == pytest.approx(2)


def test_predictions_take_the_nearest_who_rated_the_item():
    log = ratings_of(a={"A": 5, "B": 5}, nearest={"A": 5, "B": 5}, second={"A": 5, "C": 2})
    db = cfduck.fit(log, methods="user", similarity="cosine", k=1)
    assert query(db, "SELECT round(prediction, 6), neighbours, source FROM cf.predict('a', 'C')") == [
        (2, 1, "neighbours")
    ]


def test_the_id_1_and_the_text_1_are_the_same_user():
    db = cfduck.fit(frame_of([(1, 7), (2, 7), (2, 8), (3, 9)]), top=1)
    for same in "1", "'1'", "1.0":
        assert query(db, f"SELECT item_id, source FROM cf.recommend({same})") == [(8, "neighbours")]
    for other in "'01'", "1.4", "'one'", "NULL":
        assert query(db, f"SELECT item_id, source FROM cf.recommend({other})") == [(7, "fallback")]


def test_an_unknown_user_gets_the_labelled_fallback_and_is_told():
    db = cfduck.fit(SMALL, top=2)
    with pytest.warns(UserWarning, match="'nobody' is unknown"):
        assert db.recommend("nobody")[["item_id", "source"]].values.tolist() == [
            ["A", "fallback"],
            ["B", "fallback"],
        ]
    result = cfduck_command("recommend", db.path, "nobody")
    assert (result.returncode, result.stdout.count("fallback")) == (0, 2)
    assert "'nobody' is unknown" in result.stderr


def test_filters_come_before_the_top():
    db = cfduck.fit(SMALL, top=1)
    assert query(db, "SELECT rank, item_id FROM cf.recommend('a', allow := ['D'])") == [(1, "D")]


@pytest.mark.parametrize("with_own_item", [False, True])
def test_150_000_users_and_an_item_that_everybody_has(with_own_item):
    users = np.arange(150_000)
    log = pd.DataFrame({"user": users, "item": -1})
    if with_own_item:
        log = pd.concat([log, pd.DataFrame({"user": users, "item": users})])
    # All pairs would be 22 billion; the limit shows that far fewer are compared.
    db = cfduck.fit(log, methods="user", k=3, top=2, max_pairs=3e6, memory_limit="500MB")
    assert query(db, "SELECT neighbour_id FROM cf.similar_users(1, top := 3)") == [(0,), (2,), (3,)]
    assert query(db, "SELECT count(*) FROM cf.user_neighbours") == [(450_000,)]
