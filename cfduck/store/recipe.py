"""What `update` and `rerun` take over from earlier commands, kept as JSON in cf.run."""

import json
from dataclasses import asdict, fields, replace
from typing import Any

from cfduck.config.job import Job
from cfduck.config.models import Baseline, RatingSetting, Setting
from cfduck.config.options import Options, flag
from cfduck.config.settings import Grid, Holdout, Modelling, Search
from cfduck.errors import CfduckError
from cfduck.load import Precedent, Reading
from cfduck.load.loader import LABELS
from cfduck.load.roles import NO_COLUMN
from cfduck.runtime.engine import Row
from cfduck.steps.model import Recipe
from cfduck.store.attach import require_model, require_run
from cfduck.store.earlier import stored_precedent

EVALUATING = {"holdout": Holdout, "grid": Grid, "search": Search}


def written_recipe(recipe: Recipe) -> str:
    return json.dumps(asdict(recipe))


def stored_recipe(run: Row) -> Recipe:
    stored = json.loads(require_model(run)["settings"])
    return Recipe(
        Modelling(**stored["modelling"]),
        Setting.restored(stored["setting"]),
        stored["rating_setting"] and RatingSetting(**stored["rating_setting"]),
        stored["with_users"],
        *(Baseline(**stored[name]) if stored.get(name) else None for name in ("fallback", "rival")),
    )


def resumed(job: Job, stored: Row | None) -> tuple[Job, Recipe | None]:
    """An update or a rerun with the stored options, and for an update the recipe to refit."""
    run = require_run(stored, job.db)
    if job.command == "rerun":
        return repeated(job, run), None
    if job.has_test:
        raise CfduckError("update evaluates nothing, so it takes no --test. Give that file as another log.")
    recipe = stored_recipe(run)
    return replace(job, reading=continued(job, stored_precedent(run)), modelling=recipe.modelling), recipe


def continued(job: Job, precedent: Precedent) -> Reading:
    """The update's reading options, with the stored ones wherever it gives none."""
    stored, columns = precedent.options, precedent.columns
    weights, given = dict(stored.get("event_weights", ())), dict(job.reading.event_weights)
    if given and not (weights and weights.items() <= given.items()):
        raise CfduckError(
            "The stored rows were read with other --event-weights. An update can only add a type; "
            "to change a weight, use cfduck fit on all the logs."
        )
    for name in "skip_users", "skip_items":
        if name in job.given and set(getattr(job.reading, name)) != set(stored.get(name, ())):
            raise CfduckError(
                f"The stored rows were read with other {flag(name)}. To change them, use cfduck run or fit on all the "
                "logs, with --replace."
            )
    for role in "order", "value", "count", "position", "event":
        if str(job.given.get(role)).lower() == NO_COLUMN and role in job.given and role in columns:
            raise CfduckError(f"The stored rows have the {role}. To do without it, use cfduck fit on all the logs.")
    if "unrated" in job.given and not set(job.reading.unrated) >= set(stored.get("unrated", ())):
        raise CfduckError("The stored rows were read with other --unrated. An update can only add a marker.")
    overridden = {*job.given, *(() if job.reading.items is None else LABELS)}
    return replace(job.reading, **{name: value for name, value in stored.items() if name not in overridden})


def written_evaluation(job: Job, judged: Recipe) -> str:
    groups = {name: _changed(getattr(job, name)) for name in EVALUATING}
    facts = {
        "procedure": job.procedure,
        "compares_counts": not job.modelling.counts,
        "modelling": vars(judged.modelling),
    }
    return json.dumps(groups | facts, default=str)


def repeated(job: Job, run: Row) -> Job:
    """A rerun with the options of the stored model and evaluation, where it gives no others."""
    stored = json.loads(run["evaluation_settings"] or "{}")
    earlier = {name: stored.get(name, {}) for name in EVALUATING}
    # The stored model has the way of counting that won, and the rerun compares them again.
    earlier["modelling"] = vars(stored_recipe(run).modelling) | (
        {"counts": None} if stored.get("compares_counts") else {}
    )
    if job.given_of(Holdout).keys() - {"seed"}:
        earlier["holdout"] = {"seed": earlier["holdout"].get("seed")}
    groups: dict[str, Any] = {
        name: group(**earlier[name] | job.given_of(group))
        for name, group in (*EVALUATING.items(), ("modelling", Modelling))
    }
    procedure = stored.get("procedure", "run")
    # The study's grid is fixed.
    if procedure == "demo" and job.given_of(Grid):
        procedure = "run"
    return replace(job, procedure=procedure, reading=Reading(**stored_precedent(run).options), **groups)


def changes_the_test(rerun: Job, run: Row) -> bool:
    """Whether the options that a rerun gives leave the lists something else to find."""
    before, now = (
        (replace(job.holdout, seed=0), job.modelling.top, job.modelling.repeats)
        for job in (repeated(replace(rerun, given={}), run), rerun)
    )
    return before != now


def _changed(group: Options) -> dict[str, Any]:
    return {one.name: getattr(group, one.name) for one in fields(group) if getattr(group, one.name) != one.default}
