"""Rating prediction: the sweep of rating models, and the tables behind cf.predict."""

import math
from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any

from cfduck.config.models import COSINE, RatingSetting
from cfduck.runtime.engine import Engine
from cfduck.runtime.statements import statement
from cfduck.runtime.workspace import Workspace
from cfduck.steps.frame import Frame
from cfduck.steps.neighbours import PAIRS, TooMuchWork, check_pairs, measure_vectors, plan_pairs

# A bias rests on its ratings plus this many that say "average".
BIAS_PRIORS = {"item": 5, "user": 5}
BIAS_ROUNDS = 4
# The bias-corrected form adds a neighbour of this similarity who agrees with the biases.
BASELINE_DAMPING = 0.2


def fit_biases(engine: Engine, frame: Frame) -> dict[str, Any] | None:
    """Make `biases`. Returns the parameters of all rating statements, or None if no fitted row has a rating."""
    magnitude = 2.0 ** math.ceil(math.log2(max(abs(frame.low), abs(frame.high)) or 1))
    if not engine.create("ratings/rated", magnitude=magnitude):
        return None
    engine.create("ratings/means", "biases")
    for _ in range(BIAS_ROUNDS):
        for side, prior in BIAS_PRIORS.items():
            engine.create("ratings/biases", side=side, prior_ratings=prior)
    return frame.parameters | asdict(COSINE) | {"magnitude": magnitude, "is_binary": False}


def centre_ratings(engine: Engine, setting: RatingSetting, parameters: dict[str, Any]) -> dict[str, Any]:
    """Make `rating_offsets`, `vectors` and `sizes`. Returns the parameters of a prediction."""
    damping = BASELINE_DAMPING if setting.similarity == "baseline" else 0.0
    parameters = parameters | asdict(setting) | {"damping": damping}
    engine.create("ratings/rating_offsets", **parameters)
    engine.create("ratings/vectors", **parameters)
    return parameters | measure_vectors(engine, parameters)


def rating_sweep(
    space: Workspace, frame: Frame, settings: Sequence[RatingSetting], *, may_skip: bool
) -> tuple[RatingSetting, float] | None:
    """Make `rating_sweep`. Returns the best setting and a fair RMSE, or None if nothing can be measured."""
    engine = space.engine
    common = fit_biases(engine, frame)
    if not common or not engine.count(f"({statement('ratings/held_ratings')})"):
        return None
    refusals: dict[str, TooMuchWork] = {}
    measured = False
    for (method, _), group in groupby(settings, lambda setting: (setting.method, setting.similarity)):
        members = list(group)
        parameters = centre_ratings(engine, members[0], common) | {"ks": [setting.k for setting in members]}
        try:
            _estimate(space, parameters)
        except TooMuchWork as refusal:
            if not may_skip:
                raise
            refusals[method] = refusal
            continue
        if not measured:
            engine.create("ratings/rating_errors", **parameters | {"ks": [0]})
        engine.append("ratings/rating_errors", "rating_errors", **parameters)
        measured = True
    space.notes += [f"Ratings were not predicted {method}-based. {why}" for method, why in refusals.items()]
    if not measured:
        return None
    engine.create("ratings/rating_sweep", **common)
    (chosen,) = engine.execute("SELECT method, similarity, k FROM rating_sweep WHERE chosen")
    return RatingSetting(**chosen), engine.row("ratings/fair_rmse", **common)["rmse"]


def _estimate(space: Workspace, parameters: dict[str, Any]) -> None:
    engine, method = space.engine, parameters["method"]
    engine.create("ratings/questions", **parameters)
    plan_pairs(engine, "questions")
    check_pairs(space, method)
    engine.create("neighbours/postings")
    engine.execute(
        "CREATE OR REPLACE TABLE estimates "
        "(entity INTEGER, feature INTEGER, k INTEGER, neighbours INTEGER, residual DOUBLE)"
    )
    sql = statement("ratings/estimates", *PAIRS)
    label = f"{method} ratings, {parameters['similarity']}"
    space.in_batches(label, sql, "estimates", engine.count("postings"), **parameters)
