"""Tries settings on validation rows. The held-out rows are out of reach while it runs."""

import math
from itertools import islice

from cfduck.config.grid import rating_settings
from cfduck.config.job import Job
from cfduck.config.models import RatingSetting, Setting
from cfduck.load import Loaded
from cfduck.runtime.workspace import Workspace
from cfduck.steps.evaluate import aim, try_setting
from cfduck.steps.frame import Frame, build_frame
from cfduck.steps.neighbours import TooMuchWork
from cfduck.steps.ratings import rating_sweep
from cfduck.steps.score import Scorer
from cfduck.steps.search import Scores, proposals
from cfduck.steps.split import split_for_validation


def tune(space: Workspace, job: Job, loaded: Loaded) -> tuple[list[Setting], list[RatingSetting]]:
    """Make the table `trials`. Returns the best setting, and the best rating model if there is one to measure."""
    engine, grid = space.engine, job.grid
    with split_for_validation(engine, job.holdout, loaded, job.has_test):
        engine.create("split/training_items")
        frame = build_frame(engine, "training", job.modelling, by_rating="rating" in grid.vote, items="training_items")
        aim(engine, frame)
        best = _search(space, frame, job)
        rated = rating_sweep(space, frame, rating_settings(grid), may_skip=not grid.methods)
    return [best], [rated[0]] if rated else []


def _search(space: Workspace, frame: Frame, job: Job) -> Setting:
    engine, scorer = space.engine, Scorer(space, frame)
    recalls: Scores = {}
    refusals = []
    with space.progress.task("  trials", job.search.trials) as done:
        for number, setting in enumerate(islice(proposals(job.grid, recalls), job.search.trials), 1):
            try:
                try_setting(scorer, setting)
            except TooMuchWork as refusal:
                if job.grid.methods:
                    raise
                refusals.append(refusal)
                recalls[setting] = -math.inf
            else:
                keep = engine.append if len(recalls) > len(refusals) else engine.create
                keep("evaluate/trials", "trials", trial=number, **frame.parameters)
                (row,) = engine.execute("SELECT validation_recall FROM trials WHERE trial = $n", n=number)
                recalls[setting] = row["validation_recall"]
            done(1)
    if len(refusals) == len(recalls):
        raise refusals[0]
    space.notes += [f"Some trials were skipped. {refusal}" for refusal in refusals[:1]]
    best = max(recalls, key=recalls.__getitem__)
    engine.execute("UPDATE trials SET chosen = (trial = $best)", best=list(recalls).index(best) + 1)
    return best
