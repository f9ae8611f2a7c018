"""A compass search over settings: from the best so far, step along one axis while that helps.

Accuracy is smooth in these few axes and a trial is dear, so this gains more from thirty trials than sampling does.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from itertools import product

from cfduck.grid import DEFAULT_SIMILARITIES, given_powers
from cfduck.models import METHODS, SIMILARITIES, Setting
from cfduck.settings import Grid

KS = (10, 20, 30, 50, 100, 200, 300, 500)
FIRST_K = 100
SHRINKAGES = (0.0, 1.0, 3.0, 10.0, 30.0, 100.0)
# Each continuous axis: its lowest value, its highest, and its first step.
RANGES = {
    "beta": (0, 1.2, 0.15),
    "gamma": (0, 1.5, 0.2),
    "delta": (0, 0.6, 0.1),
    "alpha": (0, 1.2, 0.15),
    "user_share": (0.05, 0.95, 0.2),
}
STEP_SCALES = (1, 0.5, 0.25)

Scores = dict[Setting, float]


def proposals(grid: Grid, scores: Scores) -> Iterator[Setting]:
    """Settings to try. The caller enters each one's score in `scores` before asking for the next.

    What the options fix stays fixed, and a list that they give is the range to search.
    """
    ks = sorted(grid.k or KS)
    first_k = min(ks, key=lambda k: abs(k - FIRST_K))
    for method, vote in product(grid.methods or METHODS, grid.vote):
        names = [name for name in grid.similarity if name in SIMILARITIES] or DEFAULT_SIMILARITIES[method]
        for name in reversed(names):
            similarity = replace(SIMILARITIES[name], name="tuned", **given_powers(grid))  # type: ignore[arg-type]
            start = Setting(method, similarity, first_k, vote, grid.user_share if method == "hybrid" else None)
            if start not in scores:
                yield start
    leaders: dict[str, Setting] = {}
    for setting in sorted(scores, key=lambda setting: -scores[setting]):
        leaders.setdefault(setting.method, setting)
    axes = [axis for axis in ("k", *RANGES, "shrinkage") if axis not in given_powers(grid)]
    for leader in leaders.values():
        yield from _climb(leader, axes, ks, scores)


def _climb(best: Setting, axes: list[str], ks: list[int], scores: Scores) -> Iterator[Setting]:
    for scale, axis in product(STEP_SCALES, axes):
        for direction in scale, -scale:
            reached = yield from _walk(best, axis, direction, ks, scores)
            if reached != best:
                best = reached
                break


def _walk(best: Setting, axis: str, step: float, ks: list[int], scores: Scores) -> Generator[Setting, None, Setting]:
    while True:
        moved = _moved(best, axis, step, ks)
        if moved not in scores:
            yield moved
        if scores[moved] <= scores[best]:
            return best
        best = moved


def _moved(setting: Setting, axis: str, step: float, ks: list[int]) -> Setting:
    similarity = setting.similarity
    if axis == "k":
        return replace(setting, k=int(_next_rung(ks, setting.k, step)))
    if axis == "shrinkage":
        return replace(
            setting,
            similarity=replace(similarity, shrinkage=_next_rung(SHRINKAGES, similarity.shrinkage, step)),
        )
    value = setting.columns()[axis]
    # In a user's own list, alpha scales all scores alike unless there is shrinkage.
    if value is None or (axis == "alpha" and setting.method == "user" and not similarity.shrinkage):
        return setting
    low, high, size = RANGES[axis]
    changed = {axis: round(min(high, max(low, value + step * size)), 4)}
    if axis == "user_share":
        return replace(setting, **changed)
    return replace(setting, similarity=replace(similarity, **changed))


def _next_rung(ladder: Sequence[float], value: float, step: float) -> float:
    if step > 0:
        return min((rung for rung in ladder if rung > value), default=value)
    return max((rung for rung in ladder if rung < value), default=value)
