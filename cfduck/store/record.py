"""What a command has made, how it joins what the database already holds, and the row of cf.run that says so."""

import json
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from cfduck.engine import Engine, Row
from cfduck.errors import CfduckError
from cfduck.job import Job
from cfduck.load import Loaded
from cfduck.models import RatingSetting, Setting
from cfduck.reporting import draft_report
from cfduck.settings import Modelling
from cfduck.steps.model import Model, Recipe
from cfduck.store import publish
from cfduck.store.attach import ALIAS, FORMAT_VERSION
from cfduck.store.target import Target
from cfduck.version import __version__
from cfduck.workspace import Workspace

# The columns of cf.run that go with each part that a later command may keep.
RUN_COLUMNS = {
    "evaluation": (
        *("evaluation_command", "split", "training_rows", "held_out_rows", "evaluated_users", "cold_users"),
        *("evaluated_top", "evaluated_at", "evaluation_is_stale"),
    ),
    "model": ("method", "similarity", "k", "vote", "top", "settings", "fitted_at"),
}
# The reading options that an update takes over, since the next export will be like the last.
LASTING_READING = (
    *("user", "item", "time", "rating", "quantity", "event", "event_weights"),
    *("date_order", "decimal", "no_header"),
)


@dataclass(frozen=True)
class Evaluation:
    tables: list[str]
    facts: Row


@dataclass
class Results:
    job: Job
    loaded: Loaded
    summary: Row
    evaluation: Evaluation | None = None
    model: Model | None = None

    def publish(self, space: Workspace, target: Target, html: Path | None) -> None:
        engine, earlier = space.engine, target.run or {}
        is_update = self.job.command == "update"
        related = is_update or earlier.get("digest") == self.summary["digest"]
        made = {"evaluation": self.evaluation, "model": self.model}
        kept = [part for part, result in made.items() if related and not result]
        run = self._facts(space) | {name: earlier[name] for part in kept for name in RUN_COLUMNS[part]}
        with space.step("publishing"):
            self._mark_held_out(engine, "evaluation" in kept)
            if is_update:
                run |= _added_to(earlier, run)
                engine.create("publish/all_left_out", "left_out")
            with target.transaction():
                publish.clear(target, kept)
                publish.publish_data(engine)
                if self.evaluation:
                    publish.publish_evaluation(engine, self.evaluation.tables)
                if self.model:
                    publish.publish_model(engine, self.model)
                publish.publish_run(engine, run)
                # Drafted before the commit, so that a failure leaves the old database and the old report.
                with engine.using(ALIAS):
                    place_report = draft_report(engine, html, space.cleanup) if html else None
            if place_report:
                place_report()

    def _mark_held_out(self, engine: Engine, as_stored: bool) -> None:
        if as_stored:
            engine.view("earlier_interactions", f"{ALIAS}.cf.interactions")
            engine.create("split/earlier_held_out", "held_out")
        elif not self.evaluation:
            engine.create("split/unknown", "held_out")

    def _facts(self, space: Workspace) -> Row:
        job, now = self.job, datetime.now(UTC).replace(tzinfo=None, microsecond=0)
        facts = asdict(self.loaded) | self.summary
        facts |= {
            "format_version": FORMAT_VERSION,
            "cfduck_version": __version__,
            "command": job.command_line,
            "input": self.loaded.inputs,
            "loaded_at": now,
            "notes": space.notes,
            "seconds": {step: round(seconds, 3) for step, seconds in space.seconds.items()},
        }
        if self.evaluation:
            facts |= self.evaluation.facts | {
                "evaluation_command": job.command_line,
                "evaluated_top": job.modelling.top,
                "evaluated_at": now,
                "evaluation_is_stale": False,
            }
        if self.model:
            reading = {name: getattr(job.reading, name) for name in LASTING_READING}
            settings = json.dumps(asdict(self.model.recipe) | {"reading": reading})
            facts |= self.model.recipe.setting.columns()
            facts |= {"top": job.modelling.top, "settings": settings, "fitted_at": now}
        return facts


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


def _added_to(earlier: Row, run: Row) -> Row:
    totals = {name: earlier[name] + run[name] for name in ("rows_read", "rows_kept", "input", "fingerprints")}
    grew = run["rows_kept"] > 0
    return totals | {"evaluation_is_stale": earlier["evaluated_at"] and (grew or earlier["evaluation_is_stale"])}
