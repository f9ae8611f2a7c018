"""Refuses options that the log gives no ground for, before any work is done."""

from collections.abc import Mapping
from typing import Any

from cfduck.config.job import Job
from cfduck.config.models import SIMILARITIES
from cfduck.errors import CfduckError
from cfduck.methods import METHODS


def check_needs(job: Job, log: Mapping[str, Any]) -> None:
    """`log` has the root scope's parameters, and `has_categories` and `has_catalogue`."""
    modelling, grid, holdout = job.modelling, job.grid, job.holdout
    ratings = log["has_rating"], "ratings. Name their column with --rating"
    times = log["has_time"], "times. Name their column with --time"
    order = log["has_time"] or log["has_position"], "times or positions. Name their column with --time or --position"
    tried = grid.methods or (METHODS if job.command != "fit" and order[0] else ())
    following = any(METHODS[name].needs_order for name in tried), "--methods next"
    needs = {
        "--window": (grid.window, *following),
        "--gap-power": (grid.gap_power is not None, *following),
        "--half-life": (modelling.half_life, *times),
        "--trend": (any(grid.trend), *times),
        "--cut": (holdout.cut, *times),
        "--backtest": (holdout.backtest, *times),
        "--horizon": (holdout.horizon, *times),
        "--within-category": (modelling.within_category, log["has_categories"], "categories. Give --items"),
        "--catalogue-order": (modelling.catalogue_order, log["has_catalogue"], "a catalogue. Give --items"),
        "--rating-scale": (modelling.rating_scale, *ratings),
        "--vote rating": ("rating" in grid.vote, *ratings),
    }
    needs |= {f"--similarity {name}": (name not in SIMILARITIES, *ratings) for name in grid.similarity}
    needs |= {f"--methods {name}": (METHODS[name].needs_order, *order) for name in grid.methods}
    for flag, (asked, available, need) in needs.items():
        if asked and not available:
            raise CfduckError(f"{flag} needs {need}.")
