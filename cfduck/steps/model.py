"""The stored model: one setting, fitted on every row, with a list for every user."""

from dataclasses import dataclass
from typing import Any

from cfduck.config.models import RatingSetting, Setting
from cfduck.config.settings import Modelling
from cfduck.runtime.workspace import Workspace
from cfduck.steps.frame import build_frame
from cfduck.steps.neighbours import TooMuchWork
from cfduck.steps.ratings import centre_ratings, fit_biases
from cfduck.steps.score import Scorer, make_lists


@dataclass(frozen=True)
class Recipe:
    """Everything that a refit needs. `with_users` keeps user neighbours although the lists do not use them."""

    modelling: Modelling
    setting: Setting
    rating_setting: RatingSetting | None
    with_users: bool = False


@dataclass(frozen=True)
class Model:
    """The parameters that the published views and macros are written with."""

    recipe: Recipe
    sides: tuple[str, ...]
    parameters: dict[str, Any]
    rating_parameters: dict[str, Any] | None


def fit_model(space: Workspace, recipe: Recipe, *, was_swept: bool = False) -> Model:
    """A setting that `was_swept` has passed the limit on work, and is not refused now for a few more rows."""
    engine, setting = space.engine, recipe.setting
    with space.step("fitting neighbours"):
        engine.drop("training", "lists", "outcomes")
        frame = build_frame(engine, "interactions", recipe.modelling, by_rating=setting.vote == "rating")
        engine.execute("CREATE OR REPLACE TABLE wanted AS SELECT profile, seen FROM profiles")
        scorer = Scorer(space, frame)
        needed = scorer.needed_sides(setting)
        sides = []
        for side in dict.fromkeys((*needed, "item", *(["user"] if recipe.with_users else []))):
            try:
                scorer.fit(
                    side,
                    setting.similarity,
                    setting.k_of(side),
                    wanted_only=False,
                    limited=not (was_swept and side in needed),
                )
                sides.append(side)
            except TooMuchWork as refusal:
                if side in needed:
                    raise
                space.notes.append(f"No {side} neighbours are stored. {refusal}")
    with space.step("making lists"):
        scorer.score(0, setting)
        make_lists(engine, frame, {0: setting})
        engine.drop("tops", "user_offers", "neighboured", "work")
    rating_parameters = None
    if recipe.rating_setting:
        with space.step("fitting ratings"):
            if common := fit_biases(engine, frame):
                rating_parameters = centre_ratings(engine, recipe.rating_setting, common)
    return Model(recipe, tuple(sides), scorer.parameters(setting), rating_parameters)
