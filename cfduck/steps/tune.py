"""Searches for a setting on validation rows. The held-out rows are out of reach while it runs."""

from dataclasses import replace
from typing import TYPE_CHECKING

from cfduck.errors import CfduckError
from cfduck.grid import DEFAULT_SIMILARITIES, POWERS, given_powers
from cfduck.load import Loaded
from cfduck.models import METHODS, SIMILARITIES, Setting, Similarity
from cfduck.settings import Grid, Holdout, Modelling
from cfduck.steps.evaluate import aim, try_setting
from cfduck.steps.frame import Frame, build_frame
from cfduck.steps.neighbours import TooMuchWork
from cfduck.steps.split import split_for_validation
from cfduck.workspace import Workspace

if TYPE_CHECKING:
    import optuna

KS = (10, 20, 30, 50, 100, 200, 300, 500)
SHRINKAGES = (0.0, 1.0, 3.0, 10.0, 30.0)
POWER_RANGES = {"alpha": 1.0, "beta": 1.0, "gamma": 1.2, "delta": 0.4}
STEP = 0.05
# The search starts from the named similarities, at this K.
FIRST_K = {"user": 300, "item": 100, "hybrid": 100}


def tune(
    space: Workspace, loaded: Loaded, has_test: bool, holdout: Holdout, grid: Grid, modelling: Modelling, trials: int
) -> Setting:
    """Make the table `trials`, and return the setting with the best recall on the validation rows."""
    engine = space.engine
    if {"jaccard", "overlap", "confidence", "rare", "walk"} & set(grid.similarity):
        raise CfduckError("tune searches the similarity itself. Fix a part of it with --alpha and the like.")
    for table in "training", "held_out":
        engine.execute(f"ALTER TABLE {table} RENAME TO final_{table}")
    engine.view("splittable", "final_training")
    split_for_validation(engine, holdout, loaded, has_test)
    engine.create("split/training_items")
    frame = build_frame(engine, "training", modelling, by_rating="rating" in grid.vote, items="training_items")
    aim(engine, frame)
    best = _search(space, frame, grid, trials, holdout.seed)
    for table in "training", "held_out":
        engine.drop(table)
        engine.execute(f"ALTER TABLE final_{table} RENAME TO {table}")
    return best


def _search(space: Workspace, frame: Frame, grid: Grid, trials: int, seed: int) -> Setting:
    import optuna

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    engine = space.engine
    sampler = optuna.samplers.TPESampler(seed=seed % 2**32, n_startup_trials=6)
    study = optuna.create_study(direction="maximize", sampler=sampler)
    for method in grid.methods or METHODS:
        for name in reversed(DEFAULT_SIMILARITIES[method]):
            powers = {power: getattr(SIMILARITIES[name], power) for power in POWER_RANGES}
            k = {} if grid.k else {"k": KS.index(FIRST_K[method])}
            study.enqueue_trial({"method": method, "shrinkage": 0, "user_share": 0.5} | powers | k)
    recalls: dict[Setting, float] = {}
    refusal: TooMuchWork | None = None
    with space.progress.task("  trials", trials) as done:
        for _ in range(trials):
            trial = study.ask()
            setting = _suggested(trial, grid)
            try:
                if setting not in recalls:
                    try_setting(space, frame, setting)
                    keep = engine.append if recalls else engine.create
                    keep("evaluate/trials", "trials", trial=len(recalls) + 1, **frame.parameters)
                    (latest,) = engine.execute("SELECT max_by(validation_recall, trial) AS recall FROM trials")
                    recalls[setting] = latest["recall"]
            except TooMuchWork as error:
                if grid.methods:
                    raise
                refusal = error
            study.tell(trial, recalls.get(setting, 0))
            done(1)
    if refusal:
        if not recalls:
            raise refusal
        space.notes.append(f"Some trials were skipped. {refusal}")
    best = max(recalls, key=recalls.__getitem__)
    engine.execute("UPDATE trials SET chosen = (trial = $best)", best=list(recalls).index(best) + 1)
    return best


def _suggested(trial: "optuna.Trial", grid: Grid) -> Setting:
    """What the options fix stays fixed, and a list that they give is the range to search."""
    method = trial.suggest_categorical("method", grid.methods or METHODS)
    ks = sorted(grid.k or KS)
    k = ks[trial.suggest_int("k", 0, len(ks) - 1)]
    powers = given_powers(grid)
    for power in [power for power in POWERS if power not in powers]:
        if power == "shrinkage":
            powers[power] = SHRINKAGES[trial.suggest_int(power, 0, len(SHRINKAGES) - 1)]
        else:
            powers[power] = round(trial.suggest_float(power, 0, POWER_RANGES[power], step=STEP), 2)
    share = round(trial.suggest_float("user_share", 0.1, 0.9, step=0.1), 1) if method == "hybrid" else None
    similarity = replace(Similarity("tuned"), **powers)  # type: ignore[arg-type]
    return Setting(method, similarity, k, trial.suggest_categorical("vote", grid.vote), share)
