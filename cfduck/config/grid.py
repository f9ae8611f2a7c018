"""Expands the grid options into settings, and holds the defaults."""

from dataclasses import replace

from cfduck.config.models import RATING_SIMILARITIES, SIDES, SIMILARITIES, RatingSetting, Setting, Similarity
from cfduck.config.settings import Grid
from cfduck.errors import CfduckError

DEFAULT_SIMILARITIES = {"user": ("cosine", "rare"), "item": ("cosine", "walk"), "hybrid": ("rare",)}
DEFAULT_KS = (10, 30, 100)
# Discounting common items spreads a user's neighbours out, so more of them help.
WIDER_KS = {("user", "rare"): (10, 30, 100, 300)}
DEFAULT_RATING_KS = (10, 20, 40, 80)
STUDY_KS = {"user": (3, 5, 10, 20, 40, 80, 160), "item": (2, 3, 5, 8, 12, 23)}
POWERS = ("alpha", "beta", "gamma", "delta", "shrinkage")


def study_settings() -> list[Setting]:
    return [Setting(side, SIMILARITIES["cosine"], k) for side, ks in STUDY_KS.items() for k in ks]


def list_settings(grid: Grid) -> list[Setting]:
    """Every setting of the sweep. Those that share a fit are adjacent."""
    return [
        Setting(method, similarity, k, vote, user_share(grid, method))
        for method in grid.methods or SIDES
        for similarity in similarities(grid, DEFAULT_SIMILARITIES[method])
        for vote in grid.vote
        for k in sorted(grid.k or WIDER_KS.get((method, similarity.name), DEFAULT_KS))
    ]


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
    given = {"methods": grid.methods, "k": grid.k, "vote": grid.vote}
    for name, values in [*given.items(), ("similarity", for_lists), ("similarity", for_ratings)]:
        if len(values) > 1:
            raise CfduckError(f"fit takes one value for --{name}. To compare several, use sweep or run.")
    method = grid.methods[0] if grid.methods else "item"
    (similarity,) = similarities(grid, ("cosine",))
    rating_similarity = (for_ratings or _rating_similarities(grid) or ["baseline"])[0]
    return (
        Setting(method, similarity, grid.k[0] if grid.k else 100, grid.vote[0], user_share(grid, method)),
        RatingSetting(method if method in SIDES else "item", rating_similarity, grid.k[0] if grid.k else 40),
    )


def user_share(grid: Grid, method: str) -> float | None:
    return (grid.user_share or 0.5) if method == "hybrid" else None


def given_powers(grid: Grid) -> dict[str, float]:
    return {name: getattr(grid, name) for name in POWERS if getattr(grid, name) is not None}


def similarities(grid: Grid, default: tuple[str, ...]) -> list[Similarity]:
    powers = given_powers(grid)
    names = [name for name in grid.similarity if name in SIMILARITIES] or default
    if "jaccard" in names and powers.keys() & {"alpha", "beta"}:
        raise CfduckError("Jaccard divides by the union, so it takes no --alpha or --beta.")
    return [_with_powers(SIMILARITIES[name], powers) for name in names]


def _with_powers(named: Similarity, powers: dict[str, float]) -> Similarity:
    changed = replace(named, **powers)  # type: ignore[arg-type]
    return named if changed == named else replace(changed, name=f"custom_{named.name}")


def _rating_similarities(grid: Grid) -> list[str]:
    return [name for name in grid.similarity if name in RATING_SIMILARITIES]
