"""A compass search over settings: from the best so far, step in one direction while that helps.

Accuracy is smooth in these few axes and a trial is dear, so this gains more from a few trials than sampling does.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from itertools import product

from cfduck.config.grid import DEFAULT_SIMILARITIES, POWERS, similarities, user_share
from cfduck.config.models import METHODS, Setting
from cfduck.config.settings import Grid

KS = (10, 20, 30, 50, 100, 200, 300, 500)
FIRST_K = 100
SHRINKAGES = (0.0, 1.0, 3.0, 10.0, 30.0, 100.0)
# A hybrid lies between the two sides.
METHOD_LADDER = ("item", "hybrid", "user")
# The hybrid's share after one step from either side.
NEAREST_SHARES = {"item": 0.2, "user": 0.8}
# Each continuous axis: its lowest value, its highest, and its first step.
RANGES = {
    "alpha": (0, 1.2, 0.15),
    "beta": (0, 1.2, 0.15),
    "gamma": (0, 1.5, 0.2),
    "delta": (0, 0.6, 0.1),
    "user_share": (0.05, 0.95, 0.2),
}
# The axes that move together, and which way. beta, gamma and delta all work against what is common, so the best
# settings lie on ridges that only a trade of one for another can follow. A hybrid's trials are dear, and come late.
DIRECTIONS: tuple[dict[str, int], ...] = (
    {"k": 1},
    {"beta": 1},
    {"gamma": 1},
    {"delta": 1},
    {"alpha": 1},
    {"gamma": -1, "delta": 1},
    {"beta": 1, "gamma": -1},
    {"beta": 1, "delta": -1},
    {"beta": -1, "alpha": 1},
    {"shrinkage": 1},
    {"method": 1},
    {"user_share": 1},
)
STEP_SCALES = (1, 0.5, 0.25)
# A smaller relative gain is noise, and not worth the trials that following it costs.
LEAST_GAIN = 0.001

Scores = dict[Setting, float]


def proposals(grid: Grid, scores: Scores) -> Iterator[Setting]:
    """Settings to try. The caller enters each one's score in `scores` before asking for the next.

    What the options fix stays fixed, and a list that they give is the range to search.
    """
    first_k = min(grid.k or KS, key=lambda k: abs(k - FIRST_K))
    for method, vote in product(grid.methods or METHODS, grid.vote):
        for similarity in reversed(similarities(grid, DEFAULT_SIMILARITIES[method])):
            start = Setting(method, replace(similarity, name="tuned"), first_k, vote, user_share(grid, method))
            if start not in scores:
                yield start
    best = max(scores, key=scores.__getitem__)
    fixed = {axis for axis in (*POWERS, "user_share") if getattr(grid, axis) is not None}
    for scale, direction in product(STEP_SCALES, DIRECTIONS):
        for step in () if fixed & direction.keys() else (scale, -scale):
            reached = yield from _walk(best, {axis: sign * step for axis, sign in direction.items()}, grid, scores)
            if reached != best:
                best = reached
                break


def _walk(best: Setting, steps: dict[str, float], grid: Grid, scores: Scores) -> Generator[Setting, None, Setting]:
    while True:
        moved = best
        for axis, step in steps.items():
            moved = _moved(moved, axis, step, grid)
        if moved not in scores:
            yield moved
        if scores[moved] - scores[best] <= LEAST_GAIN * abs(scores[best]):
            return best
        best = moved


def _moved(setting: Setting, axis: str, step: float, grid: Grid) -> Setting:
    value = setting.columns()[axis]
    if axis == "method":
        places = [METHOD_LADDER.index(method) for method in grid.methods or METHODS]
        method = METHOD_LADDER[int(_next_rung(places, METHOD_LADDER.index(value), step))]
        if method == value:
            return setting
        share = (grid.user_share or NEAREST_SHARES[value]) if method == "hybrid" else None
        return replace(setting, method=method, user_share=share)
    # In a user's own list, alpha scales all scores alike unless there is shrinkage.
    if value is None or (axis == "alpha" and setting.method == "user" and not setting.similarity.shrinkage):
        return setting
    if axis in RANGES:
        low, high, size = RANGES[axis]
        value = round(min(high, max(low, value + step * size)), 4)
    else:
        value = _next_rung((grid.k or KS) if axis == "k" else SHRINKAGES, value, step)
    if axis in POWERS:
        return replace(setting, similarity=replace(setting.similarity, **{axis: value}))
    return replace(setting, **{axis: value})


def _next_rung(ladder: Sequence[float], value: float, step: float) -> float:
    if step > 0:
        return min((rung for rung in ladder if rung > value), default=value)
    return max((rung for rung in ladder if rung < value), default=value)
