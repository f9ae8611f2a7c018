"""Removes the quadratic cost of bestsellers and enormous accounts, exactly, from 0/1 data.

A hub is a feature that very many entities have. Pairs that share anything else are found through that. Of those
who share nothing but hubs, only a few can be neighbours, and sql/fast/hub_combinations.sql shortlists them.
The shortlists also prove a floor for each list, and most other pairs are turned away by it before they are counted.
"""

from cfduck.runtime.engine import Row
from cfduck.runtime.planner import EVERYTHING
from cfduck.runtime.scope import Scope
from cfduck.runtime.sqltext import Sql

MOST_HUBS = 48
# Below these sizes the plain self-join is cheaper.
SHORTEST_HUB = 1_000
FEWEST_PAIRS = 20_000_000
LENGTH_PER_NEIGHBOUR = 10
# What making one row of combinations costs, in joined rows.
COMBINATION_COST = 20


def without_hubs(scope: Scope, plain: Scope, limit: float) -> Scope | None:
    """Where it pays, a self-join like `plain` whose vectors have combinations in place of hubs.

    It does not pay if the other features alone yield more pairs than the `limit`.
    """
    k, most = scope.parameters["k"], MOST_HUBS
    hub_length = max(SHORTEST_HUB, LENGTH_PER_NEIGHBOUR * k)
    while most:
        savings = plain.row("hub_savings", most=most, hub_length=hub_length)
        if savings["hub_pairs"] <= max(FEWEST_PAIRS, savings["pair_count"] / 2, savings["pair_count"] - limit):
            return None
        joined = scope.child("hubs")
        joined.collect("hubs", "hubs", plain, most=most, hub_length=hub_length)
        if _combine(joined, _affordable_rows(savings, k)):
            return _finished(joined)
        # Hubs that nearly always come together have too many combinations.
        most = joined.count("hubs") // 2
        joined.close()
    return None


def _affordable_rows(savings: Row, k: int) -> float:
    """As many combinations as cost half of what they save, and never far more than the log itself."""
    return float(min(savings["hub_pairs"] / 2 / (k + COMBINATION_COST), 32 * savings["row_count"]))


def _combine(joined: Scope, affordable: float) -> bool:
    """Fill `all_combinations`, shortest first. False if that takes more rows than are affordable."""
    joined.keep("hub_holders")
    growing = joined.child("combinations")
    length = growing.child("length").bind(crowded="empty_combination")
    while rows := length.count("longer_combinations"):
        affordable -= rows
        if affordable < 0:
            return False
        length.keep("hub_combinations")
        joined.collect("all_combinations", "hub_combinations", length)
        length = growing.child("length").bind(crowded=length.table("hub_combinations"))
    growing.close()
    return True


def _finished(joined: Scope) -> Scope:
    for name in "feature_terms", "hub_marks", "hub_sums", "hub_probes":
        joined.keep(name)
    joined.free("hub_holders", "all_combinations")
    joined.bind(all_probes="hub_probes", offered="shortlisted_probes").keep("features")
    with joined.child("floors", **EVERYTHING) as floors:
        joined.collect("hub_floors", "hub_floors", floors.bind(pair_overlaps="sure_pairs"))
    joined.set(promising=Sql("might_reach(own, other)"))
    return joined.bind(probes="floored_probes", postings="hub_postings", pair_overlaps="hub_overlaps")
