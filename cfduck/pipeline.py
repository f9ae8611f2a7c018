"""The order of the steps in each command that fits."""

from cfduck.config.grid import single_settings
from cfduck.config.job import CONTINUING, Job
from cfduck.errors import CfduckError
from cfduck.load import input_paths
from cfduck.notes import Note, left_out
from cfduck.reporting import claim_report
from cfduck.runtime.workspace import Workspace, workspace
from cfduck.steps.compare import read_compared
from cfduck.steps.evaluate import evaluate
from cfduck.steps.model import Recipe, fit_model
from cfduck.steps.needs import check_needs
from cfduck.steps.split import check_one_split
from cfduck.store.attach import require_file, stored
from cfduck.store.earlier import is_format_1
from cfduck.store.intake import Data, take_in
from cfduck.store.recipe import changes_the_test, resumed
from cfduck.store.record import Results
from cfduck.store.target import Target, check_name


def execute(job: Job) -> list[Note]:
    """Carry out a command. Returns the notes on what it skipped or assumed."""
    check_one_split(job.holdout, job.has_test)
    single = single_settings(job.grid) if job.command == "fit" else None
    check_name(job.db)
    if job.command in CONTINUING:
        require_file(job.db)
    inputs = [] if job.log is None else input_paths(job.log, job.reading)
    html = job.html and claim_report(job.db, job.html, inputs)
    with workspace(job.db, job.resources, job.stages.keep_stages) as space:
        target = Target(space, job.db)
        job, recipe = resumed(job, target.run) if job.command in CONTINUING else (job, None)
        with space.step("loading"):
            data = take_in(space, job, target)
        if job.command == "update" and data.is_stored and not is_format_1(target.run or {}):
            return space.notes + [Note(left_out(row)) for row in space.scope.rows("left_out")]
        _check(space, job, data)
        results = Results(job, data)
        if single:
            recipe = Recipe(job.modelling, single[0], single[1] if space.scope.parameters["has_rating"] else None)
        if not recipe:
            with space.step("loading"):
                read_compared(space, job, data.facts["columns"], _compared_before(space, job, target))
            results.evaluation = evaluate(space, job)
            recipe = results.evaluation.recipe
        if job.command != "sweep":
            results.model = fit_model(space, data.everything, recipe, was_swept=bool(results.evaluation))
        results.publish(space, target, html)
    return space.notes


def _compared_before(space: Workspace, job: Job, target: Target) -> str | None:
    """The stored lists of other models, if this command repeats the test that they were made for."""
    if job.command != "rerun" or not target.run or not target.has("compared_lists"):
        return None
    if changes_the_test(job, target.run):
        space.notes.append(Note("The stored lists of compared models were for another test, and are gone."))
        return None
    return str(stored("compared_lists"))


def _check(space: Workspace, job: Job, data: Data) -> None:
    # A rerun learns only from the stored events whether there was a test log.
    check_one_split(job.holdout, space.scope.parameters["has_test"])
    check_needs(job, {**space.scope.parameters, **data.summary})
    if not data.summary["has_pairs"]:
        lack = "No user has two different items, so nothing is chosen together"
        if job.command not in ("fit", "update") and not job.modelling.repeats:
            raise CfduckError(f"{lack}. Check the columns taken, or name them with --user and --item.")
        space.notes.append(Note(f"{lack} and no list has a neighbour's vote."))
