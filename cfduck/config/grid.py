"""Expands the grid options into settings, and holds the defaults."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from cfduck.config.models import (
    ORDER_DEFAULTS,
    RATING_SIMILARITIES,
    SIDES,
    SIMILARITIES,
    RatingSetting,
    Setting,
    Similarity,
)
from cfduck.config.settings import Grid
from cfduck.errors import CfduckError
from cfduck.methods import METHODS

DEFAULT_KS = (10, 30, 100)
# Half-lives in days; 0 is no trend.
DEFAULT_TRENDS = (0.0, 7.0, 14.0, 60.0)
DEFAULT_RATING_KS = (10, 20, 40, 80)
STUDY_KS = {"user": (3, 5, 10, 20, 40, 80, 160), "item": (2, 3, 5, 8, 12, 23)}
POWERS = ("alpha", "beta", "gamma", "delta", "shrinkage")
# Before the name of a similarity whose powers the options have changed.
CUSTOM = "custom_"


@dataclass(frozen=True)
class Axes:
    """What the log and the command let a default grid vary."""

    by_time: bool = False
    by_order: bool = False
    compares_counts: bool = False
    is_race: bool = False

    def methods(self, grid: Grid) -> list[str]:
        usable = [name for name, method in METHODS.items() if self.by_order or not method.needs_order]
        return list(grid.methods) or [name for name in usable if METHODS[name].is_default]

    def similarities(self, grid: Grid, method: str) -> list[Similarity]:
        is_own_choice = self.is_race and not (grid.methods or grid.similarity)
        left_out = METHODS[method].outclassed if is_own_choice else ()
        return [one for one in similarities(grid, method) if one.name.removeprefix(CUSTOM) not in left_out]

    def trends(self, grid: Grid) -> list[float | None]:
        return [days or None for days in sorted(grid.trend or (DEFAULT_TRENDS if self.by_time else (0,)))]

    def with_trends(self, grid: Grid, settings: Iterable[Setting]) -> list[Setting]:
        return [replace(setting, trend=trend) for setting in settings for trend in self.trends(grid)]

    @property
    def counts(self) -> tuple[str | None, ...]:
        return ("ignore", "log") if self.compares_counts else (None,)


def study_settings() -> list[Setting]:
    return [Setting(side, SIMILARITIES["cosine"], k) for side, ks in STUDY_KS.items() for k in ks]


def list_settings(grid: Grid, axes: Axes) -> list[Setting]:
    """Every setting of the sweep. Those that share a fit are adjacent."""
    untrended = [
        Setting(method, similarity, k, vote, user_share(grid, method), None, counts)
        for method in axes.methods(grid)
        for similarity in axes.similarities(grid, method)
        for counts in axes.counts
        for vote in grid.vote
        for k in sorted(grid.k or METHODS[method].grid.get(similarity.name.removeprefix(CUSTOM), DEFAULT_KS))
    ]
    return axes.with_trends(grid, untrended)


def rating_settings(grid: Grid) -> list[RatingSetting]:
    return [
        RatingSetting(method, similarity, k)
        for method in [method for method in grid.methods if method in SIDES] or SIDES
        for similarity in _rating_similarities(grid) or RATING_SIMILARITIES
        for k in sorted(grid.k or DEFAULT_RATING_KS)
    ]


def single_settings(grid: Grid) -> tuple[Setting, RatingSetting]:
    """The one list setting and the one rating setting that `fit` stores."""
    for_lists = [name for name in grid.similarity if name in SIMILARITIES]
    for_ratings = [name for name in _rating_similarities(grid) if name not in SIMILARITIES]
    given = {"methods": grid.methods, "k": grid.k, "vote": grid.vote, "trend": grid.trend}
    for name, values in [*given.items(), ("similarity", for_lists), ("similarity", for_ratings)]:
        if len(values) > 1:
            raise CfduckError(f"fit takes one value for --{name}. To compare several, use sweep or run.")
    method = grid.methods[0] if grid.methods else "item"
    similarity = similarities(grid, method)[0]
    rating_similarity = (for_ratings or _rating_similarities(grid) or ["baseline"])[0]
    (trend,) = Axes().trends(grid)
    return (
        Setting(
            method,
            similarity,
            grid.k[0] if grid.k else METHODS[method].fit_k,
            grid.vote[0],
            user_share(grid, method),
            trend,
        ),
        RatingSetting(method if method in SIDES else "item", rating_similarity, grid.k[0] if grid.k else 40),
    )


def user_share(grid: Grid, method: str) -> float | None:
    return (grid.user_share or 0.5) if METHODS[method].sides == SIDES else None


def similarities(grid: Grid, method: str) -> list[Similarity]:
    """Those that the options name for lists, else those that they name for ratings, else the method's own."""
    kind = METHODS[method]
    named = [SIMILARITIES[name] for name in grid.similarity if name in SIMILARITIES]
    if not (named or kind.needs_order):
        named = [Similarity(name, centring=name) for name in grid.similarity]
    named = named or [SIMILARITIES[name] for name in kind.grid]
    axes = (*POWERS, *(ORDER_DEFAULTS if kind.needs_order else ()))
    powers = {name: getattr(grid, name) for name in axes if getattr(grid, name) is not None}
    if any(similarity.jaccard for similarity in named) and powers.keys() & {"alpha", "beta"}:
        raise CfduckError("Jaccard divides by the union, so it takes no --alpha or --beta.")
    defaults: dict[str, Any] = ORDER_DEFAULTS if kind.needs_order else {}
    return [_with_powers(replace(similarity, **defaults), powers) for similarity in named]


def _with_powers(named: Similarity, powers: dict[str, Any]) -> Similarity:
    changed = replace(named, **powers)
    return named if changed == named else replace(changed, name=CUSTOM + named.name)


def _rating_similarities(grid: Grid) -> list[str]:
    return [name for name in grid.similarity if name in RATING_SIMILARITIES]
