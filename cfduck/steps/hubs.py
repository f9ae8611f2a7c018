"""Removes the quadratic cost of bestsellers and enormous accounts, exactly, from 0/1 data.

A hub is a feature that very many entities have. Pairs that share anything else are found through that. Of those
who share nothing but hubs, only a few can be neighbours, and sql/hubs/combinations.sql shortlists them.
The shortlists also prove a floor for each list, and most other pairs are turned away by it before they are counted.
"""

from typing import Any

from cfduck.runtime.engine import Engine
from cfduck.runtime.statements import statement

MOST_HUBS = 48
# Below these sizes the plain self-join is cheaper.
SHORTEST_HUB = 1_000
FEWEST_PAIRS = 20_000_000
LENGTH_PER_NEIGHBOUR = 10
# What making one row of combinations costs, in joined rows.
COMBINATION_COST = 20


def replace_hubs(engine: Engine, parameters: dict[str, Any]) -> bool:
    """Where it pays, point `all_probes` and `offered` at vectors that have combinations in place of hubs."""
    if not parameters["is_binary"]:
        return False
    k, most = parameters["k"], MOST_HUBS
    parameters = parameters | {"hub_length": max(SHORTEST_HUB, LENGTH_PER_NEIGHBOUR * k)}
    while most:
        savings = engine.row("hubs/savings", most=most, **parameters)
        if savings["hub_pairs"] <= max(FEWEST_PAIRS, savings["pair_count"] / 2):
            return False
        engine.create("hubs/terms", **parameters)
        hubs = engine.create("hubs/hubs", most=most, **parameters)
        if _combine(engine, k, _affordable_rows(savings, k)):
            engine.create("hubs/marks")
            engine.create("hubs/hub_sums")
            engine.create("hubs/probes", "hub_probes")
            engine.drop("hub_holders", "combinations", "all_combinations")
            engine.view("all_probes", "hub_probes")
            engine.view("offered", "hub_probes WHERE shortlisted")
            engine.create("neighbours/features")
            engine.create("hubs/floors", first=0, last=2**31, **parameters)
            return True
        # Hubs that nearly always come together have too many combinations.
        most = hubs // 2
    return False


def _affordable_rows(savings: dict[str, Any], k: int) -> float:
    """As many combinations as cost half of what they save, and never far more than the log itself."""
    return float(min(savings["hub_pairs"] / 2 / (k + COMBINATION_COST), 32 * savings["row_count"]))


def _combine(engine: Engine, k: int, affordable: float) -> bool:
    """Fill `all_combinations`, shortest first. False if that takes more rows than are affordable."""
    engine.create("hubs/hub_holders")
    engine.view("crowded", "(SELECT entity, 0::BIGINT AS combination FROM sizes)")
    engine.execute("CREATE OR REPLACE TABLE all_combinations (entity INTEGER, combination BIGINT, shortlisted BOOLEAN)")
    while rows := engine.count(f"({statement('hubs/longer')})"):
        affordable -= rows
        if affordable < 0:
            return False
        engine.create("hubs/combinations", k=k)
        engine.execute("INSERT INTO all_combinations SELECT * EXCLUDE (crowded) FROM combinations")
        engine.view("crowded", "combinations WHERE crowded")
    return True
