"""The one similarity routine. It reads `vectors(entity, feature, value)`; users and items swap roles."""

from dataclasses import asdict
from typing import Any

from cfduck.config.models import Similarity
from cfduck.errors import CfduckError
from cfduck.runtime.engine import Engine
from cfduck.runtime.statements import statement
from cfduck.runtime.workspace import Workspace
from cfduck.steps.frame import Frame
from cfduck.steps.hubs import replace_hubs

PAIRS = ("neighbours/batch_probes as own_probes", "neighbours/matches", "neighbours/pairs")
# With hubs the postings are this many times dearer to scan, beside what a batch does with them.
WIDE_SCAN = 3
SCRATCH_TABLES = (
    "vectors",
    "sizes",
    "features",
    "asked_probes",
    "hub_probes",
    "marks",
    "floors",
    "twins",
    "postings",
)


class TooMuchWork(CfduckError):
    """A fit would compare more pairs than --max-pairs allows."""


def fit_neighbours(
    space: Workspace,
    frame: Frame,
    side: str,
    similarity: Similarity,
    k: int,
    *,
    wanted_only: bool,
    limited: bool,
) -> float:
    """Fill `nearest_users` or `nearest_items`; with `wanted_only`, just for the `wanted` profiles.

    Returns the unit of their similarities.
    """
    engine, table = space.engine, f"nearest_{side}s"
    engine.create("neighbours/none", table)
    parameters: dict[str, Any] = frame.parameters | asdict(similarity) | {"side": side, "k": k}
    engine.create(f"neighbours/{side}_vectors", "vectors", **parameters)
    parameters |= measure_vectors(engine, parameters)
    parameters["has_twins"] = engine.create("neighbours/twins", **parameters) > 0
    hubs = replace_hubs(engine, parameters)
    # The limit is for everybody, even when few are wanted, so that a sweep refuses what its refit would.
    plan_pairs(engine, None)
    if limited:
        check_pairs(space, side)
    if wanted_only and side == "user" and engine.count("wanted") < engine.count("sizes"):
        plan_pairs(engine, "(SELECT profile AS entity FROM wanted)")
    step = 2**31 >> (engine.count("users") if side == "user" else frame.item_count).bit_length()
    parameters |= {"step": step, "packed": parameters["longest"] < step}
    ranked = "neighbours/with_twins as ranked" if parameters["has_twins"] else "neighbours/closest as ranked"
    postings = engine.create("hubs/postings" if hubs else "neighbours/postings")
    sql = statement("neighbours/nearest", *(("hubs/pairs",) if hubs else PAIRS), ranked)
    space.in_batches(f"{side} neighbours", sql, table, postings * (WIDE_SCAN if hubs else 1), **parameters)
    engine.drop(*SCRATCH_TABLES)
    return float(parameters["unit"])


def measure_vectors(engine: Engine, parameters: dict[str, Any]) -> dict[str, float]:
    """Make `sizes` and `features`, and offer all `vectors` to the self-join. Returns the fixed-point units."""
    engine.view("all_probes", "vectors")
    engine.view("offered", "vectors")
    engine.create("neighbours/sizes", **parameters)
    engine.create("neighbours/features")
    return engine.row("neighbours/units", **parameters)


def plan_pairs(engine: Engine, asked: str | None) -> None:
    """Make `probes` and `work` for the `asked` entities, or for all."""
    if asked:
        engine.view("asked", asked)
        engine.create("neighbours/asked_probes")
    engine.view("probes", "asked_probes" if asked else "all_probes")
    engine.create("neighbours/work")


def check_pairs(space: Workspace, side: str) -> None:
    """Refuse the planned `work` if it is over the limit."""
    engine = space.engine
    pairs, limit = space.planned_work(), space.resources.max_pairs
    if pairs > limit:
        busiest = engine.row("neighbours/busiest", side=side)
        other = "item" if side == "user" else "user"
        raise TooMuchWork(
            f"Finding {side} neighbours would compare {pairs:,} pairs, over the limit of {limit:,.0f}; "
            f"the {other} {busiest['id']!r} alone links {busiest['links']:,} {side}s. "
            f"Use --methods {other}, leave that {other} out of the log, or raise --max-pairs."
        )
