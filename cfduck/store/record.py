"""What a command has made, how it joins what the database already holds, and the row of cf.run that says so."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from cfduck.config.job import Job
from cfduck.notes import Note
from cfduck.reporting import draft_report
from cfduck.runtime.engine import Row
from cfduck.runtime.workspace import Workspace
from cfduck.steps.evaluate import Evaluation
from cfduck.steps.model import Model
from cfduck.store import publish
from cfduck.store.attach import ALIAS, FORMAT_VERSION
from cfduck.store.data import gather_data, publish_data
from cfduck.store.history import History
from cfduck.store.intake import Data
from cfduck.store.recipe import written_evaluation, written_recipe
from cfduck.store.target import Target
from cfduck.version import __version__

# The columns of cf.run that go with each part that a later command may keep.
RUN_COLUMNS = {
    "evaluation": (
        *("evaluation_command", "split", "training_rows", "held_out_rows", "evaluated_users", "cold_users"),
        *("evaluated_top", "evaluated_at", "evaluation_is_stale", "evaluation_settings"),
        *("protocol", "horizon_days", "choosing_users", "public_evaluation_command"),
    ),
    "model": ("method", "similarity", "k", "vote", "top", "settings", "fitted_at", "repeats", "trend", "fallback"),
}


@dataclass
class Results:
    job: Job
    data: Data
    evaluation: Evaluation | None = None
    model: Model | None = None

    def publish(self, space: Workspace, target: Target, html: Path | None) -> None:
        engine, earlier = space.engine, target.run or {}
        related = self.data.continues or self.data.is_stored
        made = {"evaluation": self.evaluation, "model": self.model}
        kept = [part for part, result in made.items() if related and not result]
        if earlier and not related:
            space.notes += map(Note, self._losses(earlier))
        run = self._facts(space) | {name: earlier.get(name) for part in kept for name in RUN_COLUMNS[part]}
        if self.data.is_stored:
            run["loaded_at"] = earlier["loaded_at"]
        elif "evaluation" in kept and earlier["evaluated_at"] and run["added_rows"]:
            run["evaluation_is_stale"] = True
        with space.step("publishing"):
            test_pairs = self.evaluation.scope.table("all_new_pairs") if self.evaluation else None
            data = gather_data(self.data, test_pairs, "evaluation" in kept)
            history = History(space.scope, target, adds_a_model=bool(self.model))
            with target.transaction():
                publish.clear(target, kept)
                publish_data(data)
                if self.evaluation:
                    publish.publish_evaluation(self.evaluation)
                if self.model:
                    publish.publish_model(self.model)
                publish.publish_run(space.scope, run)
                history.publish(run, is_judged=bool(self.evaluation))
                # Drafted before the commit, so that a failure leaves the old database and the old report.
                with engine.using(ALIAS):
                    place_report = draft_report(engine, html, space.cleanup, self.job.db.name) if html else None
            if place_report:
                place_report()

    def _losses(self, earlier: Row) -> list[str]:
        """What the database held for other data, and this command does not make again."""
        notes = []
        if set(earlier["input"]) - set(self.data.facts["input"]) or earlier["rows_kept"] > self.data.facts["rows_kept"]:
            notes.append(f"These results replace those for the rows of {', '.join(earlier['input'])}.")
        if earlier["settings"] and not self.model:
            notes.append("The stored model was for other data, and is gone. Fit one with cfduck run or cfduck fit.")
        if earlier["evaluated_at"] and not self.evaluation:
            notes.append("The stored evaluation was of other data, and is gone. Make one with cfduck rerun.")
        return notes

    def _facts(self, space: Workspace) -> Row:
        job, now = self.job, datetime.now(UTC).replace(tzinfo=None, microsecond=0)
        facts = self.data.facts | {
            "format_version": FORMAT_VERSION,
            "cfduck_version": __version__,
            "command": job.command_line(),
            "public_command": job.command_line(public=True),
            "loaded_at": now,
            "notes": [str(note) for note in space.notes],
            "public_notes": [note.public for note in space.notes],
            "seconds": {step: round(seconds, 3) for step, seconds in space.progress.seconds.items()},
        }
        if self.evaluation:
            facts |= self.evaluation.facts | {
                "evaluation_command": job.command_line(),
                "public_evaluation_command": job.command_line(public=True),
                "evaluation_settings": written_evaluation(job, self.evaluation.recipe),
                "evaluated_top": job.modelling.top,
                "evaluated_at": now,
                "evaluation_is_stale": False,
            }
        if self.model:
            recipe = self.model.recipe
            facts |= (recipe.rival or recipe.setting).columns() | {"fallback": self.model.filling.name}
            facts |= {
                "top": job.modelling.top,
                "repeats": job.modelling.repeats,
                "settings": written_recipe(recipe),
                "fitted_at": now,
            }
        return facts
