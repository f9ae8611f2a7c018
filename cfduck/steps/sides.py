"""Finds the neighbours that a setting needs, and keeps the latest for the settings that share them."""

from dataclasses import replace
from typing import Any

from cfduck.config.models import COSINE, Setting, Similarity
from cfduck.runtime.scope import Scope
from cfduck.runtime.workspace import Workspace
from cfduck.steps.neighbours import Neighbours, SelfJoin, measure, rank_neighbours, self_join, vectors_of
from cfduck.steps.ratings import centred_vectors

# How many sets of neighbours are kept. A hybrid needs two at once.
FEWEST_KEPT = 2


class Sides:
    def __init__(self, space: Workspace, scope: Scope, *, everybody: bool) -> None:
        """Unless for `everybody`, only the scope's `wanted` profiles and their items get neighbours."""
        self.space = space
        self.scope = scope
        self.everybody = everybody
        self.capacity = FEWEST_KEPT
        self._kept: dict[tuple[Any, ...], Neighbours] = {}
        self._earlier: dict[tuple[Any, ...], Neighbours] = {}

    def build_on(self, earlier: "Sides") -> None:
        """Do not compute again what another panel of the same fit has found."""
        self._earlier = earlier._kept

    def needed(self, setting: Setting) -> tuple[str, ...]:
        rules = ("item",) if self.scope.parameters["extend_with_rules"] else ()
        return tuple(dict.fromkeys(setting.sides + rules))

    def of(self, setting: Setting, side: str, limit: float) -> Neighbours:
        """A smaller K is a prefix of a larger, and delta applies to scores alone."""
        key = side, replace(_similarity(setting, side), name="", delta=0), setting.counts
        found = self._kept.pop(key, None)
        if found and found.k < setting.k_of(side):
            found.scope.close()
            found = None
        while len(self._kept) >= self.capacity:
            self._kept.pop(next(iter(self._kept))).scope.close()
        self._kept[key] = found or self._fit(setting, side, limit, self._earlier.get(key))
        return self._kept[key]

    def _fit(self, setting: Setting, side: str, limit: float, earlier: Neighbours | None) -> Neighbours:
        home, k = self.scope.child(f"{side}s_by_{setting.similarity.name}"), setting.k_of(side)
        with home.child("work") as scope:
            asked: str | None = "wanted_entities"
            if self.everybody or (side == "item" and scope.parameters["extend_with_rules"]):
                asked = None
            elif earlier and earlier.k >= k:
                asked = "missing_entities"
                scope.bind(earlier_neighbours=earlier.table)
            table = rank_neighbours(self.space, home, plan_side(scope, setting, side, limit, asked), f"nearest_{side}s")
            if asked == "missing_entities":
                home.collect(table.name, "known_neighbours", scope)
            return Neighbours(home, table, k, scope.parameters["unit"])


def plan_side(scope: Scope, setting: Setting, side: str, limit: float, asked: str | None = None) -> SelfJoin:
    """The self-join of one side, in `scope`, for the `asked` entities or for all."""
    similarity, by_order = _similarity(setting, side), side == "item" and setting.kind.needs_order
    ignores = setting.counts == "ignore"
    is_binary = scope.parameters["has_binary_pairs" if ignores else "has_binary_strengths"] and not similarity.centring
    scope.set(**setting.kind.parameters, ignores_counts=ignores, as_sets=False, is_binary=is_binary)
    with vectors_of(scope, side) as whole:
        if similarity.centring:
            centred_vectors(whole, side, similarity.centring)
        else:
            unordered = {"since": "0", "visit": "0"} if side == "item" and not by_order else {}
            whole.bind(vectors=f"{side}_vectors").keep(f"{side}_vectors", unordered)
    measure(scope, side, similarity, setting.k_of(side))
    scope.set(has_twins=scope.keep("twins") > 0, keeps_common=not asked)
    overlaps = setting.kind.item_overlaps if side == "item" else "cooccurrence"
    return self_join(scope, asked=asked, limit=limit, overlaps=overlaps)


def _similarity(setting: Setting, side: str) -> Similarity:
    """Users have no order, so a method that goes by order leaves them to the cosine."""
    return COSINE if side == "user" and setting.kind.needs_order else setting.similarity
