import math
import random

import pytest
from reference import Recommender
from reference_ratings import centred_vectors, predictor
from support import close_to, frame_of, query, random_pairs, ratings_of, records

import cfduck

SIMILARITIES = ["cosine", "pearson", "adjusted_cosine", "baseline"]


def rated_log(ratings):
    return frame_of(list(ratings)).assign(rating=list(ratings.values()))


def random_ratings(seed, scale):
    rng = random.Random(seed)
    ratings = {pair: round(rng.uniform(*scale), 2) for pair in random_pairs(seed, users=25, items=9, longest=9)}
    first, second = list(ratings)[:2]
    return ratings | {first: scale[0], second: scale[1]}


def histories_of(ratings, scale):
    histories = {}
    for (user, item), rating in ratings.items():
        histories.setdefault(user, {})[item] = int(rating >= sum(scale) / 2)
    return histories


def reference_for(ratings, items, method, similarity, k, scale):
    return predictor(ratings, method, similarity, k, scale, Recommender(histories_of(ratings, scale), items).order)


@pytest.mark.parametrize(("method", "similarity"), [("user", "pearson"), ("item", "pearson"), ("item", "baseline")])
def test_a_rating_similarity_alone_makes_the_neighbours_and_the_lists_too(method, similarity):
    rng = random.Random(method)
    ratings = {(user, item): round(rng.uniform(1, 5), 2) for user in range(20) for item in rng.sample(range(12), 6)}
    db = cfduck.fit(rated_log(ratings), methods=method, similarity=similarity, k=3, top=4, rating_scale=(1, 5))
    centred = {side: centred_vectors(ratings, side, similarity)[0] for side in ("user", "item")}
    reference = Recommender(histories_of(ratings, (1, 5)), list(range(12)), centred=centred)
    expected = [(a, *row) for a in sorted(centred[method]) for row in reference.neighbours(method, a, 3)]
    columns = f"{method}_id, neighbour_id, similarity, common"
    # Centred ratings are held in single precision.
    assert query(db, f"SELECT {columns} FROM cf.{method}_neighbours ORDER BY 1, rank") == close_to(expected, 1e-6)
    expected = close_to([(user, *row) for user in range(20) for row in reference.ranking(user, method, 3)[:4]], 1e-6)
    assert query(db, "SELECT user_id, item_id, score, source FROM cf.recommendations") == expected
    asked = "SELECT user_id, item_id, score, source FROM cf.users, cf.recommend(user_id) ORDER BY user_id, rank"
    assert query(db, asked) == expected


def test_a_user_of_opposite_taste_is_no_neighbour_by_pearson():
    log = ratings_of(
        a={"A": 5, "B": 4, "C": 2}, opposite={"A": 2, "B": 4, "C": 5}, alike={"A": 5, "B": 4, "C": 2, "D": 5}
    )
    db = cfduck.fit(log, methods="user", similarity="pearson")
    # Less their means, a is (4, 1, -5) / 3 and alike is (1, 0, -2, 1).
    cosine = 14 / math.sqrt(42 * 6)
    assert query(db, "SELECT neighbour_id, similarity FROM cf.similar_users('a')") == close_to(
        [("alike", cosine)], 1e-6
    )


@pytest.mark.parametrize("method", ["user", "item"])
@pytest.mark.parametrize("similarity", SIMILARITIES)
def test_predictions_agree_with_the_reference(method, similarity):
    scale = (-10, 10) if method == "user" else (0, 100)
    ratings = random_ratings(similarity, scale)
    users, items = (sorted({cell[side] for cell in ratings}) for side in (0, 1))
    expected = reference_for(ratings, items, method, similarity, 3, scale)
    with cfduck.fit(rated_log(ratings), methods=method, similarity=similarity, k=3) as db:
        for cell in random.Random(0).sample([(user, item) for user in users for item in items], 8):
            (row,) = db.predict(*cell).itertuples()
            assert (row.prediction, row.neighbours) == pytest.approx(expected(cell), abs=1e-3)
            assert row.source == ("neighbours" if row.neighbours else "fallback")


def test_rating_sweep_agrees_with_the_reference():
    ratings = random_ratings(1, (1, 5))
    held = dict(list(ratings.items())[3::4])
    training = {cell: rating for cell, rating in ratings.items() if cell not in held}
    db = cfduck.sweep(rated_log(training), test=rated_log(held), k=[2, 50])
    rows = [row for row in records(db, "rating_sweep") if row["k"]]
    assert len(rows) == 2 * 4 * 2
    for row in rows:
        items = sorted({item for _, item in ratings})
        predict = reference_for(training, items, row["method"], row["similarity"], row["k"], (1, 5))
        results = [(*predict(cell), rating) for cell, rating in held.items()]
        assert (row["rmse"], row["mae"], row["predicted_share"]) == pytest.approx(
            (
                math.sqrt(sum((guess - rating) ** 2 for guess, _, rating in results) / len(held)),
                sum(abs(guess - rating) for guess, _, rating in results) / len(held),
                sum(neighbours > 0 for _, neighbours, _ in results) / len(held),
            ),
            abs=1e-4,
        )
    assert min(rows, key=lambda row: row["rmse"])["rmse"] == next(row["rmse"] for row in rows if row["chosen"])


def test_worked_prediction_is_the_similarity_weighted_mean():
    # The neighbours' vectors have the same length, and the user rates one item, so each cosine is that item's part.
    neighbours = {"b": (0.93, 4), "c": (0.71, 2), "d": (0.63, 0)}
    length = 20
    ratings = {
        name: {
            "shared": length * cosine,
            "target": rating,
            name: math.sqrt(length**2 * (1 - cosine**2) - rating**2),
        }
        for name, (cosine, rating) in neighbours.items()
    }
    db = cfduck.fit(ratings_of(a={"shared": 1}, **ratings), methods="user", similarity="cosine", k=3)
    assert query(db, "SELECT round(prediction, 4), neighbours FROM cf.predict('a', 'target')") == [(2.2643, 3)]


def test_a_dislike_is_never_recommended_again_and_is_no_evidence():
    log = ratings_of(a={"A": 5, "B": 1}, b={"A": 5, "B": 5}, c={"B": 5, "C": 5}, d={"A": 1, "D": 5})
    with pytest.warns(cfduck.CfduckWarning, match="2 of 8 interactions .* scale 1 to 5") as notes:
        db = cfduck.fit(log, methods="item")
    assert len(notes) == 1
    listed = query(db, "SELECT item_id, source FROM cf.recommend('a', repeats := true)")
    assert listed == [("A", "fallback"), ("C", "fallback"), ("D", "fallback")]


def test_a_log_of_only_high_ratings_has_no_dislikes():
    db = cfduck.fit(ratings_of(a={"A": 4}, b={"A": 4, "B": 5}))
    assert query(db, "SELECT item_id, source FROM cf.recommend('a')") == [("B", "neighbours")]
