"""Takes in a command's data: a log, the demo's, the stored events, or those and a log."""

import json
from dataclasses import asdict, dataclass

from cfduck.config.job import CONTINUING, Job
from cfduck.errors import CfduckError
from cfduck.load import Loaded, keep_interactions, load
from cfduck.load.ratings import describe_dislikes
from cfduck.notes import Note
from cfduck.runtime.engine import Row
from cfduck.runtime.scope import Scope
from cfduck.runtime.workspace import Workspace
from cfduck.store.earlier import earlier, is_format_1, stored_precedent
from cfduck.store.target import Target

MIGRATION = (
    "The database was migrated from format 1, which kept no orders, revenue or returns, and only each pair's first "
    "and last time. To have those for its rows, use cfduck fit or run on all the logs."
)


@dataclass
class Data:
    loaded: Loaded
    # A child of the root scope whose `selected_events` are all the events, with their `interactions`.
    everything: Scope
    summary: Row
    # The data columns of cf.run.
    facts: Row
    # Whether the database holds just this data already.
    is_stored: bool
    # Whether it adds to the database's data, and does not replace it.
    continues: bool


def take_in(space: Workspace, job: Job, target: Target) -> Data:
    scope, run = space.scope, target.run
    continued = run if job.command in CONTINUING else None
    if job.command == "demo":
        from cfduck.study.generator import generate

        loaded = generate(scope, job.world.subscribers, job.world.seed)
    else:
        stored = earlier(scope, continued) if continued else None
        scale = job.modelling.rating_scale
        loaded = load(scope, job.log, job.reading, scratch=space.spill, rating_scale=scale, earlier=stored)
    space.notes += loaded.notes
    everything = scope.child("final").bind(selected_events="all_events")
    if not keep_interactions(everything):
        raise CfduckError("The log has nothing but returns. Check the column of quantities, or give --quantity none.")
    summary = everything.row("summary")
    if scope.parameters["has_rating"]:
        space.notes += describe_dislikes(everything, job.modelling.rating_scale)
    is_stored = bool(run and _compare(scope, job, run, summary))
    if run and not (continued or job.output.replace) and stored_precedent(run).first_added_part is not None:
        # The updated events are now among those of this log, which may be the database's own table.
        loaded.precedent.first_added_part = 0
    if continued and is_format_1(continued):
        space.notes.append(Note(MIGRATION))
        if json.loads(continued["evaluation_settings"] or "{}").get("has_test"):
            space.notes.append(Note("Format 1 merged the --test log in, so a rerun uses the default split."))
    facts = _added_facts(loaded, summary, continued, job) if continued else _facts(loaded, summary)
    return Data(loaded, everything, summary, facts, is_stored, bool(continued))


def _compare(root: Scope, job: Job, run: Row, summary: Row) -> bool:
    """Whether the database holds just this data. Stops a command that would drop events that came by update."""
    if job.command == "rerun":
        return True
    stored = earlier(root, run)
    with root.child("stored") as scope:
        filled = stored.bind(scope)
        sizes = run["rows_kept"], run["users"], run["items"]
        is_as_large = sizes == (root.parameters["event_count"], summary["users"], summary["items"])
        if is_as_large and scope.row("stored_difference")["is_same"]:
            return True
        first = stored.precedent.first_added_part
        if job.command == "update" or job.output.replace or first is None:
            return False
        # The events of a format 1 database do not all have their true times.
        by_time = root.parameters["has_time"] and "time" in filled and first >= 0
        if dropped := scope.row("dropped_events", first_added_part=first, same_time=by_time)["rows"]:
            raise CfduckError(
                f"{job.db.name!r} has been updated, and this log lacks {dropped:,} of its events. To work on all "
                "that it holds, use cfduck rerun. To drop them, give --replace."
            )
    return False


def _facts(loaded: Loaded, summary: Row) -> Row:
    return {
        "input": loaded.inputs,
        "columns": loaded.columns,
        "rows_read": loaded.rows_read,
        "rows_kept": loaded.rows_kept,
        "reading": json.dumps(asdict(loaded.precedent)),
        **{name: summary[name] for name in ("users", "items", "interactions")},
    }


def _added_facts(loaded: Loaded, summary: Row, run: Row, job: Job) -> Row:
    facts = _facts(loaded, summary)
    facts |= {name: run[name] + facts[name] for name in ("rows_read", "rows_kept", "input")}
    facts["columns"] = run["columns"] | loaded.columns
    if job.command == "update":
        facts |= {"added_rows": loaded.rows_kept}
        # A new catalogue can have fewer items.
        facts |= {f"added_{name}": max(0, summary[name] - run[name]) for name in ("users", "items")}
    return facts
