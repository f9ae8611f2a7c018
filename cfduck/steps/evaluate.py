"""The one protocol: settings are chosen on some users, and the chosen one is judged on the others."""

from dataclasses import dataclass, replace

from cfduck.config.grid import Axes, rating_settings, single_settings
from cfduck.config.job import Job
from cfduck.config.models import SPARE_K, RatingSetting
from cfduck.config.settings import Grid
from cfduck.runtime.engine import Row
from cfduck.runtime.scope import Scope
from cfduck.runtime.workspace import Workspace
from cfduck.steps.choose import Choice, choose
from cfduck.steps.judge import give_verdict, judge_period, normal_quantile
from cfduck.steps.model import Recipe
from cfduck.steps.prepare import prepare, set_modelling
from cfduck.steps.ratings import MOST_RATERS, fit_biases, rating_sweep
from cfduck.steps.sparsity import sparsity_sweep
from cfduck.steps.split import Period, Split, split


@dataclass(frozen=True)
class Evaluation:
    """`scope` sees the `tables` to publish, and `all_new_pairs`. `facts` are columns of cf.run."""

    scope: Scope
    tables: list[str]
    facts: Row
    recipe: Recipe


def evaluate(space: Workspace, job: Job) -> Evaluation:
    root, axes = space.scope, _axes(space.scope, job)
    set_modelling(root, job.modelling, by_time=axes.by_time, compares_counts=axes.compares_counts)
    root.set(seed=job.holdout.seed, z=normal_quantile())
    with space.step("splitting"):
        divided = split(root, job.holdout, root.parameters["has_test"])
    latest = divided.latest
    home = root.child("evaluation", is_backtest=bool(divided.horizon), rmse=None)
    tables = ["sweep", "popularity_bias", *(["trials"] if job.procedure == "tune" else [])]
    with latest.scope:
        with space.step("choosing"):
            choice = choose(space, job, axes, home, latest)
        rating_setting = None
        if root.parameters["has_rating"]:
            with space.step("sweeping ratings"):
                rating_setting = _choose_rating_model(space, job, home, choice)
            tables += ["rating_sweep"] if "rating_sweep" in home else []
        if job.command != "sweep":
            with space.step("thinning"):
                sparsity_sweep(space, home, latest.known, choice)
            tables.append("sparsity_sweep")
        with space.step("judging"):
            judge_period(space, home, choice.fit, choice)
            home.collect("all_new_pairs", "new_pairs", latest.known)
    periods = [latest]
    with space.step("judging"):
        for period in divided.earlier_periods(root):
            fit = period.known.bind(choosers=home.table("choosers")).child("fit")
            judge_period(space, home, prepare(fit, [*choice.contenders.values(), choice.fallback]), choice)
            home.collect("all_new_pairs", "new_pairs", period.known)
            periods.append(period)
        later, repeats = (sum(period.counts[name] for period in periods) for name in ("later_pairs", "repeats"))
        is_random = job.holdout.share or not (axes.by_order or root.parameters["has_test"])
        home.set(repeat_share=repeats / later if later and not is_random else None)
        tables += give_verdict(space, home, choice)
        facts = _facts(home, divided, periods, choice)
    return Evaluation(home, tables, facts, _recipe(job, choice, rating_setting))


def _axes(root: Scope, job: Job) -> Axes:
    log = root.parameters
    return Axes(
        # The study's stamps order each history, and are no calendar.
        by_time=log["has_time"] and job.procedure != "demo",
        by_order=log["has_time"] or log["has_position"],
        compares_counts=log["has_count"] and not job.modelling.counts,
        is_race=job.procedure in ("run", "tune"),
    )


def _choose_rating_model(space: Workspace, job: Job, home: Scope, choice: Choice) -> RatingSetting:
    """Where no held-out row has a rating there is no choosing, and the usual model is stored."""
    most = MOST_RATERS if choice.is_divided else None
    with choice.fit.child("ratings", most_raters=most, sets_choosers_aside=True) as biased:
        raters = biased.child("choosers").bind(panel="choosers")
        best = fit_biases(biased) and rating_sweep(
            space, raters, rating_settings(job.grid), may_skip=not job.grid.methods
        )
        if not best:
            return single_settings(Grid())[1]
        home.collect("rating_sweep", "rating_sweep", raters)
        setting = RatingSetting(best["method"], best["similarity"], best["k"])
        judges = biased.child("judges").bind(panel="judges")
        judged = rating_sweep(space, judges, [setting], may_skip=True) if choice.is_divided else best
        home.set(rmse=judged and judged["rmse"])
    return setting


def _facts(home: Scope, divided: Split, periods: list[Period], choice: Choice) -> Row:
    return home.row("tested_counts") | {
        "split": divided.words,
        "protocol": "backtest" if divided.horizon else "holdout",
        "horizon_days": divided.horizon and divided.horizon.total_seconds() / 86400,
        "training_rows": periods[-1].counts["training_rows"],
        "held_out_rows": sum(period.counts["held_out_rows"] for period in periods),
        "choosing_users": choice.panel.size,
    }


def _recipe(job: Job, choice: Choice, rating_setting: RatingSetting | None) -> Recipe:
    modelling = replace(job.modelling, counts=choice.setting.counts or job.modelling.counts)
    with_users = not job.grid.methods or "user" in job.grid.methods
    asked = job.storing.store
    rival = next((one for one in choice.rivals if one.name == asked), None) if asked else choice.winner
    setting = replace(choice.setting, counts=None, k=min(choice.setting.k, SPARE_K) if rival else choice.setting.k)
    return Recipe(modelling, setting, rating_setting, with_users, choice.fallback, rival)
