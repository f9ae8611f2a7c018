"""Brute-force rating prediction, from the formulas in docs/methods.md. Ratings are {(user, item): rating}."""

import math
from collections import Counter
from statistics import mean

PRIOR = 5
ROUNDS = 4
DAMPING = 0.2


def biases(ratings):
    overall = mean(ratings.values())
    bias = [Counter(), Counter()]
    for side in [1, 0] * ROUNDS:
        for entity in {cell[side] for cell in ratings}:
            own = [r - overall - bias[1 - side][cell[1 - side]] for cell, r in ratings.items() if cell[side] == entity]
            bias[side][entity] = sum(own) / (len(own) + PRIOR)
    return lambda cell: overall + bias[0][cell[0]] + bias[1][cell[1]]


def centred_vectors(ratings, method, similarity):
    """{entity: {feature: rating less its centre}}, and the function from (user, item) to that centre."""
    side = 0 if method == "user" else 1
    biased = biases(ratings)

    def mean_of(which, entity):
        return mean([r for cell, r in ratings.items() if cell[which] == entity] or [0])

    def centre(cell):
        return {
            "cosine": 0,
            "pearson": mean_of(side, cell[side]),
            "adjusted_cosine": mean_of(1 - side, cell[1 - side]),
            "baseline": biased(cell),
        }[similarity]

    vectors = {}
    for cell, rating in ratings.items():
        vectors.setdefault(cell[side], {})[cell[1 - side]] = rating - centre(cell)
    return vectors, centre


def predictor(ratings, method, similarity, k, scale, item_order):
    """Returns the function from (user, item) to (prediction, neighbours)."""
    side, biased = 0 if method == "user" else 1, biases(ratings)
    vectors, centre = centred_vectors(ratings, method, similarity)

    def cosine(a, b):
        norms = math.hypot(*a.values()) * math.hypot(*b.values())
        return round(sum(a[f] * b[f] for f in a.keys() & b.keys()) / norms, 7) if norms > 1e-9 else 0

    def predict(cell):
        entity, feature = cell[side], cell[1 - side]
        others = sorted(vectors, key=item_order.index if side else None)
        near = [
            (cosine(vectors.get(entity, {}), vectors[other]), vectors[other][feature])
            for other in others
            if other != entity and feature in vectors[other]
        ]
        near = sorted([pair for pair in near if pair[0] > 0], key=lambda pair: -pair[0])[:k]
        prediction = biased(cell)
        if near:
            weights = sum(s for s, _ in near) + (DAMPING if similarity == "baseline" else 0)
            prediction = centre(cell) + sum(s * value for s, value in near) / weights
        return min(scale[1], max(scale[0], prediction)), len(near)

    return predict
