"""What an update takes over from the first command, kept as JSON in cf.run.settings."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from cfduck.engine import Row
from cfduck.errors import CfduckError
from cfduck.job import Job
from cfduck.load import Reading
from cfduck.models import RatingSetting, Setting
from cfduck.settings import Modelling
from cfduck.steps.model import Recipe

# The reading options that an update takes over, since the next export will be like the last.
LASTING_READING = (
    *("user", "item", "time", "rating", "quantity", "event", "event_weights"),
    *("date_order", "decimal", "no_header"),
)
# These name columns of the catalogue where there is one, and last only if they named the log's.
LABELS = ("item_name", "item_category")


def written_recipe(recipe: Recipe, reading: Reading) -> str:
    names = LASTING_READING + (LABELS if reading.items is None else ())
    return json.dumps(asdict(recipe) | {"reading": {name: getattr(reading, name) for name in names}})


def stored_recipe(run: Row, path: Path) -> tuple[Recipe, dict[str, Any]]:
    """The stored model's recipe, and the options that its log was read with."""
    if not run["settings"]:
        raise CfduckError(f"{path.name!r} has a sweep but no fitted model. Fit one with cfduck run or cfduck fit.")
    stored = json.loads(run["settings"])
    recipe = Recipe(
        Modelling(**stored["modelling"]),
        Setting.restored(stored["setting"]),
        stored["rating_setting"] and RatingSetting(**stored["rating_setting"]),
        stored["with_users"],
    )
    return recipe, stored["reading"]


def continued(job: Job, stored: dict[str, Any]) -> Reading:
    """The update's reading options, with the stored ones wherever it gives none."""
    weights, given = dict(stored["event_weights"]), dict(job.reading.event_weights)
    if given and not (weights and weights.items() <= given.items()):
        raise CfduckError(
            "The stored rows were read with other --event-weights. An update can only add a type; "
            "to change a weight, use cfduck fit on all the logs."
        )
    overridden = {*job.given, *(() if job.reading.items is None else LABELS)}
    return replace(job.reading, **{name: value for name, value in stored.items() if name not in overridden})
