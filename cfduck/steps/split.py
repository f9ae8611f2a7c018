"""Decides which rows are held out. Leaves the tables `held_out`, `training` and `folds`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cfduck.config.settings import Holdout
from cfduck.errors import CfduckError
from cfduck.load import Loaded
from cfduck.runtime.engine import Engine

TABLES = ("held_out", "training", "folds")
VALIDATION_SHARE = 0.2
# More validation rows than this would slow every trial and hardly sharpen the choice.
MOST_VALIDATION_ROWS = 75_000


def check_one_split(holdout: Holdout, has_test: bool) -> None:
    given = {"--test": has_test, "--last": holdout.last, "--cut": holdout.cut, "--share": holdout.share}
    flags = [flag for flag, value in given.items() if value]
    if len(flags) > 1:
        raise CfduckError(f"{flags[0]} and {flags[1]} are two ways to hold rows out. Give one of them.")


def split(engine: Engine, holdout: Holdout, loaded: Loaded, has_test: bool) -> dict[str, Any]:
    """Returns the split in words, and its size."""
    if holdout.cut and not loaded.has_time:
        raise CfduckError("--cut needs times, and the log has none. Name their column with --time.")
    engine.view("splittable", "known")
    engine.view("truths", "interactions")
    way_out = "Choose another split"
    if has_test or holdout.cut:
        words = "the rows of the test file" if has_test else f"everything from {holdout.cut} UTC on"
        engine.create("split/unknown", "held_out")
    elif holdout.share:
        words = f"a random {holdout.share * 100:g}% of the interactions"
        engine.create("split/random_share", "held_out", share=holdout.share, seed=holdout.seed)
    else:
        last = holdout.last or 1
        rows = "interaction" if last == 1 else f"{last} interactions"
        words = f"each user's latest {rows}" if loaded.has_time else f"each user's {rows}, drawn at random"
        engine.create("split/latest", "held_out", has_time=loaded.has_time, last=last, share=0, seed=holdout.seed)
        if loaded.has_time:
            way_out += ", or try --time none if each user's rows share one time"
    return {"split": words} | _finish(engine, f"Holding out {words}", way_out, holdout.seed)


@contextmanager
def split_for_validation(engine: Engine, holdout: Holdout, loaded: Loaded, has_test: bool) -> Iterator[None]:
    """Meanwhile, split the training rows again, much as the log was split, with the held-out ones out of reach."""
    for table in TABLES:
        engine.execute(f"ALTER TABLE {table} RENAME TO final_{table}")
    for view in "splittable", "truths":
        engine.view(view, "final_training")
    by_user = not (has_test or holdout.cut or holdout.share)
    engine.create(
        "split/latest",
        "held_out",
        has_time=loaded.has_time and not holdout.share,
        last=holdout.last or 1,
        share=0 if by_user else VALIDATION_SHARE,
        seed=holdout.seed + 1,
    )
    _finish(engine, "Cutting validation rows from the training rows", "Use run in place of tune", holdout.seed)
    # Everybody has given rows, as for the test, so that the neighbours are as thin as they will be there.
    engine.create("split/fewer_users", "held_out", most=MOST_VALIDATION_ROWS, seed=holdout.seed + 1)
    yield
    for table in TABLES:
        engine.drop(table)
        engine.execute(f"ALTER TABLE final_{table} RENAME TO {table}")
    engine.view("truths", "interactions")


def _finish(engine: Engine, action: str, way_out: str, seed: int) -> dict[str, Any]:
    engine.create("split/remaining", "training")
    engine.create("split/folds", seed=seed)
    counts = engine.row("split/counts")
    if not counts["training_rows"]:
        raise CfduckError(f"{action} leaves nothing to learn from. {way_out}.")
    if not counts["held_out_rows"]:
        raise CfduckError(f"{action} leaves nothing to test on: no user has a new item to find there. {way_out}.")
    return counts
