import pytest
from one_file import rows, select

RATED = rows("user_index, item, rating", (0, 0, 1.0), (1, 0, 0.5), (1, 1, 0.0))
ITEMS = rows("item, item_key", (0, 10))


def test_rated():
    fitted = rows("user_index, rating", (0, 4.0), (1, 0.0), (2, None), item_key=10)
    found = select("rated", "user_index, item, rating", fitted=fitted, ranked_items=ITEMS, magnitude=8)
    assert found == [(0, 0, 0.5), (1, 0, 0)]


def test_means():
    assert select("means", "side, entity, mean, bias", rated=RATED) == [
        *[("all", None, 0.5, 0), ("item", 0, 0.75, 0), ("item", 1, 0, 0)],
        *[("user", 0, 1, 0), ("user", 1, 0.25, 0)],
    ]


def test_biases_refit_one_side_against_the_other():
    earlier = ("all", None, 0.0), ("item", 0, 0.2), ("item", 1, -0.1), ("user", 0, 9.0), ("user", 1, 9.0)
    given = {"rated": RATED, "earlier_biases": rows("side, entity, bias", *earlier, mean=0.5)}
    found = select("biases", "side, entity, bias", **given, side="user", prior_ratings=1)
    assert found == [*earlier[:3], ("user", 0, (0.5 - 0.2) / 2), ("user", 1, (-0.2 - 0.5 + 0.1) / 3)]


@pytest.mark.parametrize(
    ("centring", "centres"),
    [("cosine", (0, 0, 0)), ("pearson", (0, 0, 4)), ("adjusted_cosine", (0, 2, 0)), ("baseline", (3, -0.5, 0.25))],
)
def test_rating_offsets(centring, centres):
    biases = rows("side, mean, bias", ("all", 3, 0.0), ("item", 2, -0.5), ("user", 4, 0.25), entity=0)
    found = select("rating_offsets", "side, bias, centre", fitted_biases=biases, method="user", centring=centring)
    assert found == list(zip(("all", "item", "user"), (3, -0.5, 0.25), centres, strict=True))


def test_located():
    offsets = rows("side, entity, centre, bias", ("all", None, 100, 3), ("user", 1, 10, 1), ("item", 7, 1, -2))
    given = {"cells": rows("user_index, item", (1, 7), (2, 7)), "rating_offsets": offsets}
    found = select("located", "entity, feature, centre, fallback", **given, method="user")
    assert found == [(1, 7, 111, 2), (2, 7, 101, 1)]
    assert select("located", "entity, feature", **given, method="item") == [(7, 1), (7, 2)]


def test_rating_vectors():
    located = rows("entity, feature, rating, centre", (1, 7, 2, 3))
    assert select("rating_vectors", "entity, feature, value", located=located) == [(1, 7, -1)]


def test_questions():
    assert select("questions", "*", located=rows("entity, feature", (1, 7), (0, 8))) == [(0, 8), (1, 7)]


def test_raters():
    users = rows("user_index, user_id", *((user, f"u{user}") for user in range(9)))
    given = {"panel": rows("user_index", 1, 3, 5), "users": users, "seed": 1}
    assert select("raters", "user_index", **given, most_raters=None) == [1, 3, 5]
    assert select("raters", "user_index", **given, most_raters=2) in ([1, 3], [1, 5], [3, 5])


def test_held_ratings_keep_an_item_that_does_not_exist_yet():
    held_out = rows("user_index, item_key, rating", (0, 10, 4), (0, 11, 2), (0, 12, None), (1, 10, 5))
    found = select("held_ratings", "item, rating", held_out=held_out, raters=rows("user_index", 0), ranked_items=ITEMS)
    assert found == [(0, 4), (None, 2)]


def test_estimates_take_the_k_nearest_who_have_a_rating():
    # Entity 4 is the nearest, but has not rated feature 7. Entities 2 and 3 tie.
    found = select(
        "estimates",
        "k, neighbours, residual",
        questions=rows("entity, feature", (0, 7)),
        postings=rows("entity, feature, value", (0, 7, 9.0), (1, 7, 1.0), (2, 7, -0.5), (3, 7, 0.25), (4, 8, 9.0)),
        similarity=rows("neighbour, points", (0, 1000), (1, 600), (3, 200), (2, 200), (4, 900), entity=0),
        ks=[1, 2, 9],
        unit=1000,
        damping=0.2,
    )
    assert found == [(1, 1, 0.6 / 0.8), (2, 2, (0.6 - 0.1) / 1.0), (9, 3, (0.6 - 0.1 + 0.05) / 1.2)]


def test_predictions_stay_on_the_scale_and_fall_back_on_the_biases():
    found = select(
        "predictions",
        "feature, neighbours, prediction",
        questions=rows("feature", 1, 2, 3, 4, entity=0, centre=0.25, fallback=0.375),
        estimates=rows("feature, residual", (1, 0.25), (2, 0.5), (3, -0.5), entity=0, k=5, neighbours=2),
        ks=[5],
        low=1,
        high=5,
        magnitude=8,
    )
    assert found == [(1, 2, 4), (2, 2, 5), (3, 2, 1), (4, 0, 3)]


def test_rating_errors():
    predictions = rows("k, prediction, rating, neighbours", (5, 4, 5, 2), (5, 4, 1, 0), (0, 3, 5, 0))
    columns = "method, similarity, k, ratings, rmse, mae, predicted_share"
    found = select("rating_errors", columns, predictions=predictions, method="user", centring="pearson", magnitude=8)
    assert found == [("biases", None, None, 1, 2, 2, 0), ("user", "pearson", 5, 2, 5**0.5, 2, 0.5)]


def test_rating_sweep_chooses_the_best_model_with_neighbours_and_the_smaller_k():
    errors = rows("k, rmse", (None, 0.1), (10, 0.9), (20, 0.8), (40, 0.8), method="user", similarity="cosine")
    found = select("rating_sweep", "k, chosen", all_errors=errors)
    assert found == [(10, False), (20, True), (40, False), (None, False)]
