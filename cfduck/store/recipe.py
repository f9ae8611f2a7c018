"""What `update` and `rerun` take over from earlier commands, kept as JSON in cf.run."""

import json
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any

from cfduck.config.job import Job
from cfduck.config.models import Baseline, RatingSetting, Setting
from cfduck.config.options import Options, flag
from cfduck.config.settings import Grid, Holdout, Modelling, Search
from cfduck.errors import CfduckError
from cfduck.load import Reading
from cfduck.runtime.engine import Row
from cfduck.steps.model import Recipe
from cfduck.store.attach import require_run

# The reading options that an update takes over, since the next export will be like the last.
LASTING_READING = (
    *("user", "item", "time", "rating", "quantity", "event", "event_weights"),
    *("skip_users", "skip_items", "date_order", "decimal", "no_header"),
)
# These name columns of the catalogue where there is one, and last only if they named the log's.
LABELS = ("item_name", "item_category")
EVALUATING = {"holdout": Holdout, "grid": Grid, "search": Search}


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
        *(Baseline(**stored[name]) if stored.get(name) else None for name in ("fallback", "rival")),
    )
    return recipe, stored["reading"]


def resumed(job: Job, stored: Row | None) -> tuple[Job, Recipe | None]:
    """An update or a rerun with the stored options, and for an update the recipe to refit."""
    run = require_run(stored, job.db)
    if job.command == "rerun":
        return repeated(job, run, job.db), None
    if job.has_test:
        raise CfduckError("update evaluates nothing, so it takes no --test. Give that file as another log.")
    recipe, reading = stored_recipe(run, job.db)
    return replace(job, reading=continued(job, reading), modelling=recipe.modelling), recipe


def continued(job: Job, stored: dict[str, Any]) -> Reading:
    """The update's reading options, with the stored ones wherever it gives none."""
    weights, given = dict(stored["event_weights"]), dict(job.reading.event_weights)
    if given and not (weights and weights.items() <= given.items()):
        raise CfduckError(
            "The stored rows were read with other --event-weights. An update can only add a type; "
            "to change a weight, use cfduck fit on all the logs."
        )
    for name in "skip_users", "skip_items":
        if name in job.given and set(getattr(job.reading, name)) != set(stored[name]):
            raise CfduckError(
                f"The stored rows were read with other {flag(name)}. To change them, use cfduck fit on all the logs."
            )
    overridden = {*job.given, *(() if job.reading.items is None else LABELS)}
    return replace(job.reading, **{name: value for name, value in stored.items() if name not in overridden})


def written_evaluation(job: Job) -> str:
    groups = {name: _changed(getattr(job, name)) for name in EVALUATING}
    facts = {"procedure": job.procedure, "has_test": job.has_test, "compares_counts": not job.modelling.counts}
    return json.dumps(groups | facts, default=str)


def repeated(job: Job, run: Row, path: Path) -> Job:
    """A rerun with the options of the stored model and evaluation."""
    recipe, reading = stored_recipe(run, path)
    job = replace(job, modelling=recipe.modelling, reading=Reading(**reading), procedure="run")
    if not run["evaluation_settings"]:
        return job
    stored = json.loads(run["evaluation_settings"])
    groups: dict[str, Any] = {name: group(**stored[name]) for name, group in EVALUATING.items()}
    # The stored model has the way of counting that won, and the rerun compares them again.
    modelling = replace(job.modelling, counts=None) if stored.get("compares_counts") else job.modelling
    return replace(job, procedure=stored["procedure"], modelling=modelling, **groups)


def _changed(group: Options) -> dict[str, Any]:
    return {one.name: getattr(group, one.name) for one in fields(group) if getattr(group, one.name) != one.default}
