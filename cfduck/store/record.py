"""What a command has made, how it joins what the database already holds, and the row of cf.run that says so."""

from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from cfduck.config.job import CONTINUING, Job
from cfduck.load import Loaded
from cfduck.reporting import draft_report
from cfduck.runtime.engine import Engine, Row
from cfduck.runtime.workspace import Workspace
from cfduck.steps.model import Model
from cfduck.store import publish
from cfduck.store.attach import ALIAS, FORMAT_VERSION
from cfduck.store.recipe import written_evaluation, written_recipe
from cfduck.store.target import Target
from cfduck.version import __version__

# The columns of cf.run that go with each part that a later command may keep.
RUN_COLUMNS = {
    "evaluation": (
        *("evaluation_command", "split", "training_rows", "held_out_rows", "evaluated_users", "cold_users"),
        *("evaluated_top", "evaluated_at", "evaluation_is_stale", "evaluation_settings"),
    ),
    "model": ("method", "similarity", "k", "vote", "top", "settings", "fitted_at"),
}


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
        continues = self.job.command in CONTINUING
        related = continues or earlier.get("digest") == self.summary["digest"]
        made = {"evaluation": self.evaluation, "model": self.model}
        kept = [part for part, result in made.items() if related and not result]
        if earlier and not related:
            space.notes += self._losses(earlier)
        run = self._facts(space) | {name: earlier[name] for part in kept for name in RUN_COLUMNS[part]}
        with space.step("publishing"):
            self._mark_held_out(engine, "evaluation" in kept)
            if continues:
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

    def _losses(self, earlier: Row) -> list[str]:
        """What the database held for other data, and this command does not make again."""
        notes = []
        if set(earlier["fingerprints"]) - set(self.loaded.fingerprints):
            notes.append(f"These results replace those for the rows of {', '.join(earlier['input'])}.")
        if earlier["settings"] and not self.model:
            notes.append("The stored model was for other data, and is gone. Fit one with cfduck run or cfduck fit.")
        if earlier["evaluated_at"] and not self.evaluation:
            notes.append("The stored evaluation was of other data, and is gone. Make one with cfduck rerun.")
        return notes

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
                "evaluation_settings": written_evaluation(job),
                "evaluated_top": job.modelling.top,
                "evaluated_at": now,
                "evaluation_is_stale": False,
            }
        if self.model:
            detected: Row = self.loaded.detected
            settings = written_recipe(self.model.recipe, replace(job.reading, **detected))
            facts |= self.model.recipe.setting.columns()
            facts |= {"top": job.modelling.top, "settings": settings, "fitted_at": now}
        return facts


def _added_to(earlier: Row, run: Row) -> Row:
    totals = {name: earlier[name] + run[name] for name in ("rows_read", "rows_kept", "input", "fingerprints")}
    totals["columns"] = earlier["columns"] and earlier["columns"] | run["columns"]
    if run["digest"] == earlier["digest"]:
        totals["loaded_at"] = earlier["loaded_at"]
    if run["rows_kept"] and earlier["evaluated_at"]:
        totals["evaluation_is_stale"] = True
    return totals
