"""The stored model: one setting, fitted on every event, with a list for every user."""

from dataclasses import dataclass

from cfduck.config.models import Baseline, RatingSetting, Setting
from cfduck.config.settings import Modelling
from cfduck.notes import Note
from cfduck.runtime.scope import Scope
from cfduck.runtime.workspace import Workspace
from cfduck.steps.baselines import is_personal, usual_fallback
from cfduck.steps.lists import NO_METHOD, Lister
from cfduck.steps.neighbours import NO_LIMIT, Neighbours, TooMuchWork
from cfduck.steps.prepare import prepare, read_calendar, set_modelling
from cfduck.steps.ratings import fit_biases, rating_model
from cfduck.steps.reasons import find_reasons
from cfduck.steps.rules import find_rules, neighbours_and_rules
from cfduck.steps.sides import Sides

# User neighbours that the lists do not use are stored only where they cost a few seconds.
MOST_SPARE_PAIRS = 100_000_000


@dataclass(frozen=True)
class Recipe:
    """Everything that a refit needs. `with_users` keeps user neighbours although the lists do not use them.

    With a `rival`, the lists are that baseline's, and the setting only gives the neighbours.
    """

    modelling: Modelling
    setting: Setting
    rating_setting: RatingSetting | None
    with_users: bool = False
    fallback: Baseline | None = None
    rival: Baseline | None = None

    @property
    def scoring(self) -> Setting:
        """The setting that the lists are scored under."""
        return NO_METHOD if self.rival else self.setting


@dataclass(frozen=True)
class Model:
    """`scope` sees what is to be published. `personal_rival` is the recipe's rival, if that scores each user."""

    recipe: Recipe
    scope: Scope
    neighbours: dict[str, Neighbours]
    filling: Baseline
    personal_rival: Baseline | None
    ratings: Scope | None


def fit_model(space: Workspace, everything: Scope, recipe: Recipe, *, was_swept: bool = False) -> Model:
    """`everything` holds the interactions of all events.

    A setting that `was_swept` has passed the limit on work, and is not refused now for a few more rows.
    """
    setting, rival = recipe.setting, recipe.rival
    with space.step("fitting neighbours"):
        set_modelling(everything, recipe.modelling, by_time=everything.parameters["has_time"])
        read_calendar(everything)
        fallback = recipe.fallback or usual_fallback(everything, setting.trend)
        fit = prepare(everything.child("fit", is_backtest=False), [setting, fallback, *filter(None, [rival])])
        scope = fit.child("everybody").bind(recipients="everybody")
        sides = Sides(space, scope, everybody=True)
        lister = Lister(space, scope, sides)
        lister.fallback = fallback
        neighbours = _neighbours(space, sides, recipe, was_swept)
    with space.step("finding rules"):
        find_rules(space, scope)
    with space.step("making lists"):
        personal = rival if rival and is_personal(scope, rival) else None
        filling = rival if rival and not personal else fallback
        needed = {side: neighbours[side] for side in _needed(sides, recipe)}
        for listed in lister.of_baseline(0, rival) if rival else lister.of_neighbours({0: setting}, needed):
            _explain(space, scope, listed, recipe.scoring, None if rival else neighbours.get("item"))
        published = scope.child("published", stored_trend=setting.trend or 0.0, user_k=setting.k_of("user"))
        published.bind(item_order=lister.order_of(filling).table("item_order"))
        published.bind(lists=scope.table("stored_lists"), user_names=scope.table("users"), item_names="fitted_names")
        for side in "user", "item":
            published.bind(**{f"nearest_{side}s": neighbours[side].table if side in neighbours else "no_neighbours"})
    ratings = None
    if recipe.rating_setting:
        with space.step("fitting ratings"):
            if fit_biases(biased := fit.child("ratings")):
                ratings = rating_model(biased, recipe.rating_setting)
    return Model(recipe, published, neighbours, filling, personal, ratings)


def _needed(sides: Sides, recipe: Recipe) -> tuple[str, ...]:
    return () if recipe.rival else sides.needed(recipe.setting)


def _neighbours(space: Workspace, sides: Sides, recipe: Recipe, was_swept: bool) -> dict[str, Neighbours]:
    setting, most = recipe.setting, space.resources.max_pairs
    needed = _needed(sides, recipe)
    limits = {"item": most, **({"user": min(most, MOST_SPARE_PAIRS)} if recipe.with_users else {})}
    limits |= dict.fromkeys(needed, NO_LIMIT if was_swept else most)
    found = {}
    for side in sorted(limits, key=lambda side: side not in needed):
        try:
            if side == "item":
                found[side] = neighbours_and_rules(space, sides.scope, setting, limits[side])
            else:
                found[side] = sides.of(setting, side, limits[side])
        except TooMuchWork as refusal:
            if side in needed:
                raise
            lack = f"No {side} neighbours are stored."
            unused = Note(f"{lack} The lists do not use them; to get them, fit with --methods {side}.")
            space.notes.append(refusal.note(lack) if limits[side] == most else unused)
    return found


def _explain(space: Workspace, home: Scope, listed: Scope, setting: Setting, items: Neighbours | None) -> None:
    """Leave the finished `lists` and their `reason_lists` in `home`."""
    home.collect("stored_lists", "lists", listed)
    home.set(**{name: listed.parameters[name] for name in ("own_source", "own_unit", "score_unit", "share_unit")})
    with home.child("reasons", **listed.parameters) as scope:
        scope.bind(lists=home.table("stored_lists"), askers=listed.table("askers"))
        find_reasons(space, home, scope.bind(nearest_items=items.table if items else "no_neighbours"), setting)
