"""`tune`: a compass search over settings. From the best so far, step in one direction while that helps.

Accuracy is smooth in these few axes and a trial is dear, so this gains more from a few trials than sampling does.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product

from cfduck.config.grid import POWERS, Axes, user_share
from cfduck.config.models import ORDER_DEFAULTS, Setting
from cfduck.config.settings import Grid
from cfduck.steps.race import Race

FIRST_K = 100
# Each axis that moves from rung to rung. A list that the options give takes its place.
LADDERS: dict[str, tuple[float, ...]] = {
    "k": (10, 20, 30, 50, 100, 200, 300, 500),
    "shrinkage": (0.0, 1.0, 3.0, 10.0, 30.0, 100.0),
    "window": (2, 3, 5, 10, 20, 30, 50),
}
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
    "gap_power": (0, 2, 0.3),
    "user_share": (0.05, 0.95, 0.2),
}
# The axes that move together, and which way. beta, gamma and delta all work against what is common, so the best
# settings lie on ridges that only a trade of one for another can follow. A hybrid's trials are dear, and come late.
DIRECTIONS: tuple[dict[str, int], ...] = (
    {"window": 1},
    {"k": 1},
    {"beta": 1},
    {"gamma": 1},
    {"delta": 1},
    {"alpha": 1},
    {"gap_power": 1},
    {"gamma": -1, "delta": 1},
    {"beta": 1, "gamma": -1},
    {"beta": 1, "delta": -1},
    {"beta": -1, "alpha": 1},
    {"shrinkage": 1},
    {"method": 1},
    {"user_share": 1},
)
STEP_SCALES = (1, 0.5, 0.25)
# A trial has to win, so it is given up sooner than a setting of a grid.
BEHIND = 1.0


def starts(grid: Grid, axes: Axes) -> list[Setting]:
    """Each method's named similarities."""
    first_k = min(grid.k or LADDERS["k"], key=lambda k: abs(k - FIRST_K))
    return [
        Setting(method, replace(similarity, name="tuned"), int(first_k), vote, user_share(grid, method), None, counts)
        for method, vote, counts in product(axes.methods(grid), grid.vote, axes.counts)
        for similarity in reversed(axes.similarities(grid, method))
    ]


def search(race: Race, grid: Grid, axes: Axes, trials: int, done: Callable[[float], None]) -> None:
    """A trial is one setting under all the trends, which share its sums. What the options fix stays fixed."""
    first = list(dict.fromkeys(starts(grid, axes)))[:trials]
    race.enter(axes.with_trends(grid, first))
    done(len(first))
    for setting in islice(proposals(grid, race.leader, set(first)), trials - len(first)):
        race.enter(axes.with_trends(grid, [setting]), BEHIND)
        done(1)


def proposals(grid: Grid, leader: Callable[[], Setting], tried: set[Setting]) -> Iterator[Setting]:
    """Settings to try, with no trend. `leader` gives the best of those proposed so far."""
    fixed = {axis for axis in (*POWERS, *ORDER_DEFAULTS, "user_share") if getattr(grid, axis) is not None}
    for scale, direction in product(STEP_SCALES, DIRECTIONS):
        for step in () if fixed & direction.keys() else (scale, -scale):
            start = best = leader()
            while (moved := _stepped(best, direction, step, grid)) not in tried:
                tried.add(moved)
                yield moved
                if leader() == best:
                    break
                best = leader()
            if best != start:
                break


def _stepped(setting: Setting, direction: dict[str, int], step: float, grid: Grid) -> Setting:
    moved = replace(setting, trend=None)
    for axis, sign in direction.items():
        moved = _moved(moved, axis, sign * step, grid)
    return moved


def _moved(setting: Setting, axis: str, step: float, grid: Grid) -> Setting:
    value = setting.columns()[axis]
    if axis == "method":
        return _other_method(setting, step, grid) if value in METHOD_LADDER else setting
    # In a user's own list, alpha scales all scores alike unless there is shrinkage.
    if value is None or (axis == "alpha" and setting.method == "user" and not setting.similarity.shrinkage):
        return setting
    if axis in RANGES:
        low, high, size = RANGES[axis]
        value = round(min(high, max(low, value + step * size)), 4)
    else:
        value = _next_rung(getattr(grid, axis) or LADDERS[axis], value, step)
    if hasattr(setting.similarity, axis):
        return replace(setting, similarity=replace(setting.similarity, **{axis: value}))
    return replace(setting, **{axis: value})


def _other_method(setting: Setting, step: float, grid: Grid) -> Setting:
    places = [place for place, method in enumerate(METHOD_LADDER) if method in (grid.methods or METHOD_LADDER)]
    method = METHOD_LADDER[int(_next_rung(places, METHOD_LADDER.index(setting.method), step))]
    if method == setting.method:
        return setting
    share = (grid.user_share or NEAREST_SHARES[setting.method]) if method == "hybrid" else None
    return replace(setting, method=method, user_share=share)


def _next_rung(ladder: Sequence[float], value: float, step: float) -> float:
    if step > 0:
        return min((rung for rung in ladder if rung > value), default=value)
    return max((rung for rung in ladder if rung < value), default=value)
