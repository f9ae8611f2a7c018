"""Measures settings on the held-out rows: the sweep, and the verdict that follows from it."""

from collections.abc import Sequence
from itertools import groupby

from cfduck.config.models import Setting
from cfduck.runtime.engine import Engine
from cfduck.runtime.statements import statement
from cfduck.runtime.workspace import Workspace
from cfduck.steps.frame import Frame
from cfduck.steps.neighbours import TooMuchWork
from cfduck.steps.score import BASELINES, Scorer, make_lists


def aim(engine: Engine, frame: Frame) -> None:
    """Make `targets`, `evaluated` and `wanted`: what is to be found, and for whom."""
    engine.execute(statement("evaluate/margin"))
    for name in "targets", "evaluated", "wanted":
        engine.create(f"evaluate/{name}", **frame.parameters)


def sweep(space: Workspace, frame: Frame, settings: Sequence[Setting], *, may_skip: bool) -> Setting:
    """Make the table `sweep`, with one fit for all values of K. Returns the best setting.

    With `may_skip`, a side that is too much work is left out with a note, as long as another is not.
    """
    engine = space.engine
    aim(engine, frame)
    engine.create("evaluate/goals", **frame.parameters)
    scorer = Scorer(space, frame)
    scored: dict[int, Setting] = {}
    refusals: dict[str, TooMuchWork] = {}
    for (method, similarity), group in groupby(settings, lambda setting: (setting.method, setting.similarity)):
        members = list(group)
        try:
            for side in scorer.needed_sides(members[0]):
                scorer.fit(side, similarity, max(setting.k_of(side) for setting in members))
        except TooMuchWork as refusal:
            if not may_skip:
                raise
            refusals[method] = refusal
            continue
        for setting in members:
            number = len(BASELINES) + len(scored)
            scored[number] = setting
            scorer.score(number, setting, with_ranks=True)
        scorer.release()
    if not scored:
        raise next(iter(refusals.values()))
    space.notes += [f"The {method}-based method was skipped. {why}" for method, why in refusals.items()]
    make_lists(engine, frame, scored, BASELINES)
    for name in "mean_ranks", "outcomes", "accuracy", "exposure", "popularity_bands", "sweep":
        engine.create(f"evaluate/{name}", **frame.parameters)
    engine.drop("tops", "goals")
    (chosen,) = engine.execute("SELECT setting FROM sweep WHERE chosen")
    return scored[chosen["setting"]]


def judge(engine: Engine, rmse: float | None) -> None:
    """Make `verdict`, `history_results` and `popularity_bias` from the sweep's results."""
    for name in "paired", "comparisons", "history_results", "verdict", "popularity_bias":
        engine.create(f"evaluate/{name}", rmse=rmse)
    engine.drop("lists", "outcomes", "paired")


def try_setting(scorer: Scorer, setting: Setting, baselines: tuple[str, ...] = ()) -> None:
    """Make `outcomes` for one setting, numbered after the baselines, with no exact ranks."""
    engine, frame = scorer.space.engine, scorer.frame
    scorer.forget_scores()
    scorer.score(len(baselines), setting)
    make_lists(engine, frame, {len(baselines): setting}, baselines)
    engine.create("evaluate/outcomes", **frame.parameters)
