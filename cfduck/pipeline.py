"""The order of the steps in each command that fits."""

from dataclasses import replace

from cfduck.config.grid import list_settings, rating_settings, single_settings, study_settings
from cfduck.config.job import Job
from cfduck.config.models import SIMILARITIES
from cfduck.config.settings import Grid
from cfduck.errors import CfduckError
from cfduck.load import Loaded, input_paths, load
from cfduck.load.collapse import EARLIER
from cfduck.reporting import claim_report
from cfduck.runtime.engine import Row
from cfduck.runtime.workspace import Workspace, workspace
from cfduck.steps.evaluate import judge, sweep
from cfduck.steps.frame import build_frame, describe_dislikes
from cfduck.steps.model import Recipe, fit_model
from cfduck.steps.ratings import rating_sweep
from cfduck.steps.sparsity import sparsity_sweep, start_sparsity_sweep
from cfduck.steps.split import check_one_split, split
from cfduck.steps.tune import tune
from cfduck.store.attach import ALIAS, require_file, require_run
from cfduck.store.recipe import continued, repeated, stored_recipe
from cfduck.store.record import Evaluation, Results
from cfduck.store.reload import reload
from cfduck.store.target import Target


def execute(job: Job) -> list[str]:
    """Carry out `demo`, `run`, `tune`, `sweep` or `fit`. Returns the notes on what it skipped or assumed."""
    check_one_split(job.holdout, job.has_test)
    single = single_settings(job.grid) if job.command == "fit" else None
    inputs = [] if job.log is None else input_paths(job.log, job.reading)
    html = job.html and claim_report(job.db, job.html, inputs)
    with workspace(job.db, job.resources) as space:
        target = Target(space, job.db)
        results = _load(space, job)
        if single:
            setting, rating_setting = single
            recipe = Recipe(job.modelling, setting, rating_setting if results.loaded.has_rating else None)
        else:
            results.evaluation, recipe = _evaluate(space, job, results.loaded)
        if job.command != "sweep":
            results.model = fit_model(space, recipe, was_swept=not single)
        results.publish(space, target, html)
    return space.notes


def update(job: Job) -> list[str]:
    """Add the log to the database, and refit the stored setting."""
    if job.has_test:
        raise CfduckError("update evaluates nothing, so it takes no --test. Give that file as another log.")
    require_file(job.db)
    with workspace(job.db, job.resources) as space:
        target = Target(space, job.db)
        run = require_run(target.run, job.db)
        recipe, reading = stored_recipe(run, job.db)
        job = replace(job, reading=continued(job, reading), modelling=recipe.modelling)
        for name in EARLIER:
            space.engine.view(f"earlier_{name}", f"{ALIAS}.cf.{name}")
        results = _load(space, job, earlier=run)
        _check_same_roles(results.loaded, run)
        if results.summary["digest"] != run["digest"]:
            results.model = fit_model(space, recipe)
            results.publish(space, target, None)
    return space.notes


def rerun(job: Job) -> list[str]:
    """Evaluate and fit again on the stored rows."""
    require_file(job.db)
    html = claim_report(job.db, job.html)
    with workspace(job.db, job.resources) as space:
        target = Target(space, job.db)
        job, notes = repeated(job, require_run(target.run, job.db), job.db)
        space.notes += notes
        results = _load(space, job)
        results.evaluation, recipe = _evaluate(space, job, results.loaded)
        results.model = fit_model(space, recipe, was_swept=True)
        results.publish(space, target, html)
    return space.notes


def _check_same_roles(loaded: Loaded, run: Row) -> None:
    # The demo's data came from no columns.
    for role in ("time", "rating") if run["columns"] else ():
        if role in run["columns"] and role not in loaded.columns:
            raise CfduckError(f"The database has a {role} column but this log has none. Name it with --{role}.")
        if role in loaded.columns and role not in run["columns"]:
            raise CfduckError(f"This log has a {role} column but the database has none. Use --{role} none.")


def _load(space: Workspace, job: Job, earlier: Row | None = None) -> Results:
    engine = space.engine
    with space.step("loading"):
        if job.command == "rerun":
            loaded = reload(engine)
        elif job.log is None:
            from cfduck.study.generator import generate

            loaded = generate(engine, job.world.subscribers, job.world.seed)
        else:
            known = earlier["fingerprints"] if earlier else ()
            cut = job.holdout.cut
            loaded = load(engine, job.log, job.reading, scratch=space.spill, cut=cut, earlier=bool(earlier), skip=known)
        summary = engine.row("publish/summary")
    space.notes += loaded.notes
    _check_needs(job, loaded, summary)
    if not summary["has_pairs"]:
        lack = "No user has two different items, so nothing is chosen together"
        if job.command not in ("fit", "update"):
            raise CfduckError(f"{lack}. Check the columns taken, or name them with --user and --item.")
        space.notes.append(f"{lack} and every list is the fallback.")
    if loaded.has_rating:
        space.notes += describe_dislikes(engine, job.modelling)
    return Results(job, loaded, summary)


def _check_needs(job: Job, loaded: Loaded, summary: Row) -> None:
    modelling, grid = job.modelling, job.grid
    ratings = loaded.has_rating, "ratings. Name their column with --rating"
    needs = {
        "--half-life": (modelling.half_life, loaded.has_time, "times. Name their column with --time"),
        "--within-category": (modelling.within_category, summary["has_categories"], "categories. Give --items"),
        "--catalogue-order": (modelling.catalogue_order, summary["has_catalogue"], "a catalogue. Give --items"),
        "--rating-scale": (modelling.rating_scale, *ratings),
        "--vote rating": ("rating" in grid.vote, *ratings),
    } | {f"--similarity {name}": (name not in SIMILARITIES, *ratings) for name in grid.similarity}
    for flag, (asked, available, need) in needs.items():
        if asked and not available:
            raise CfduckError(f"{flag} needs {need}.")


def _evaluate(space: Workspace, job: Job, loaded: Loaded) -> tuple[Evaluation, Recipe]:
    engine, grid = space.engine, job.grid
    tables = ["sweep", "verdict", "history_results", "popularity_bias"]
    with space.step("splitting"):
        facts = split(engine, job.holdout, loaded, job.has_test)
    if job.procedure == "tune":
        with space.step("tuning"):
            settings, rating_models = tune(space, job, loaded)
        tables.append("trials")
    else:
        settings = study_settings() if job.procedure == "demo" else list_settings(grid)
        rating_models = rating_settings(grid)
    with space.step("sweeping"):
        frame = build_frame(engine, "training", job.modelling, by_rating="rating" in grid.vote)
        chosen = sweep(space, frame, settings, may_skip=not grid.methods)
    # Where no held-out row has a rating, there is no choosing, and the usual model is stored.
    rating_setting, rmse = single_settings(Grid())[1] if loaded.has_rating else None, None
    if loaded.has_rating:
        with space.step("sweeping ratings"):
            if rated := rating_sweep(space, frame, rating_models, may_skip=not grid.methods):
                rating_setting, rmse = rated
                tables.append("rating_sweep")
    with space.step("judging"):
        start_sparsity_sweep(engine, frame)
        judge(engine, rmse)
    if job.command != "sweep":
        with space.step("thinning"):
            sparsity_sweep(space, frame, chosen, job.holdout.seed)
        tables.append("sparsity_sweep")
    with_users = not grid.methods or "user" in grid.methods
    return Evaluation(tables, facts), Recipe(job.modelling, chosen, rating_setting, with_users)
