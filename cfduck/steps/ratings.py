"""Rating prediction: the sweep of rating models, and the tables behind cf.predict."""

import math
from collections.abc import Sequence
from itertools import groupby

from cfduck.config.models import RatingSetting, Similarity
from cfduck.runtime.engine import Row
from cfduck.runtime.scope import Scope
from cfduck.runtime.workspace import Workspace
from cfduck.steps.neighbours import NO_LIMIT, TooMuchWork, check_work, measure, self_join

# A bias rests on its ratings plus this many that say "average".
BIAS_PRIORS = {"item": 5, "user": 5}
BIAS_ROUNDS = 4
# The bias-corrected form adds a neighbour of this similarity who agrees with the biases.
BASELINE_DAMPING = 0.2
# Each user costs a pass over everybody who rated their items, so a sample keeps the work linear in the log.
MOST_RATERS = 1_000


def fit_biases(scope: Scope) -> bool:
    """Leave `rated` and `fitted_biases` in the scope. False if no fitted row has a rating."""
    extreme = max(abs(scope.parameters["low"]), abs(scope.parameters["high"]))
    ratings = scope.set(magnitude=2.0 ** math.ceil(math.log2(extreme or 1))).keep("rated")
    with scope.child("biases") as rounds:
        latest, name = rounds, "means"
        rounds.keep(name)
        for side, prior in list(BIAS_PRIORS.items()) * BIAS_ROUNDS:
            latest, name = (
                rounds.child(side, side=side, prior_ratings=prior).bind(earlier_biases=latest.table(name)),
                "biases",
            )
            latest.keep(name)
        scope.collect("fitted_biases", name, latest)
    return ratings > 0


def centred_vectors(scope: Scope, side: str, centring: str) -> None:
    """Leave the centred ratings in the scope, as its `vectors`."""
    if "fitted_biases" not in scope:
        fit_biases(scope)
    scope.set(method=side, centring=centring, damping=BASELINE_DAMPING if centring == "baseline" else 0.0)
    scope.keep("rating_offsets")
    with scope.child("centring") as centred:
        scope.collect("vectors", "rating_vectors", centred.bind(cells="rated"))


def rating_model(biased: Scope, setting: RatingSetting) -> Scope:
    """A scope within one that has been through `fit_biases`, with all that a prediction reads."""
    scope = biased.child(f"{setting.method}_{setting.similarity}", is_binary=False)
    centred_vectors(scope, setting.method, setting.similarity)
    measure(scope, setting.method, Similarity(setting.similarity, centring=setting.similarity), setting.k)
    return scope


def rating_sweep(space: Workspace, raters: Scope, settings: Sequence[RatingSetting], *, may_skip: bool) -> Row | None:
    """Leave `rating_sweep` in a scope that has biases and a `panel`. Returns its best row, if anything was measured."""
    if not raters.keep("held_ratings"):
        return None
    refusals: dict[str, TooMuchWork] = {}
    for (method, similarity), group in groupby(settings, lambda setting: (setting.method, setting.similarity)):
        members = list(group)
        with rating_model(raters, members[0]).set(ks=[setting.k for setting in members]) as model:
            model.bind(cells="held_ratings").keep("questions")
            join = self_join(model, asked="questions", limit=NO_LIMIT)
            try:
                check_work(join.scope, space.resources.max_pairs)
            except TooMuchWork as refusal:
                if not may_skip:
                    raise
                refusals[method] = refusal
                continue
            space.planner.keep(
                model, "estimates", "estimates", join.scope, f"{method} ratings, {similarity}", join.scanned
            )
            if "all_errors" not in raters:
                raters.collect("all_errors", "rating_errors", model, ks=[0])
            raters.collect("all_errors", "rating_errors", model)
    space.notes += [refusal.note(f"Ratings were not predicted {method}-based.") for method, refusal in refusals.items()]
    if "all_errors" not in raters:
        return None
    return next(row for row in raters.rows("rating_sweep") if row["chosen"])
