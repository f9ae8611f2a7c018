"""Finds the neighbours that a setting needs, and keeps the latest for the settings that share them."""

from dataclasses import replace
from typing import Any

from cfduck.config.models import COSINE, Setting, Similarity
from cfduck.runtime.scope import Scope
from cfduck.runtime.workspace import Workspace
from cfduck.steps.neighbours import Neighbours, SelfJoin, measure, rank_neighbours, self_join
from cfduck.steps.ratings import centred_vectors


class Sides:
    def __init__(self, space: Workspace, scope: Scope, *, everybody: bool, capacity: int) -> None:
        """Unless for `everybody`, only the scope's `wanted` profiles and their items get neighbours."""
        self.space = space
        self.scope = scope
        self.everybody = everybody
        self.capacity = capacity
        self._kept: dict[tuple[Any, ...], Neighbours] = {}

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
        self._kept[key] = found or self._fit(setting, side, limit)
        return self._kept[key]

    def plan(self, scope: Scope, setting: Setting, side: str, limit: float) -> SelfJoin:
        """The self-join of one side, in `scope`."""
        similarity, by_order = _similarity(setting, side), side == "item" and setting.kind.needs_order
        ignores = setting.counts == "ignore"
        is_binary = scope.parameters["has_binary_pairs" if ignores else "has_binary_strengths"]
        scope.set(**setting.kind.parameters, ignores_counts=ignores, as_sets=False)
        if similarity.centring:
            centred_vectors(scope.set(is_binary=False), side, similarity.centring)
        else:
            unordered = {"since": "0", "visit": "0"} if side == "item" and not by_order else {}
            scope.set(is_binary=is_binary).bind(vectors=f"{side}_vectors").keep(f"{side}_vectors", unordered)
        measure(scope, side, similarity, setting.k_of(side))
        scope.set(has_twins=scope.keep("twins") > 0)
        is_whole = self.everybody or (side == "item" and scope.parameters["extend_with_rules"])
        overlaps = setting.kind.item_overlaps if side == "item" else "cooccurrence"
        return self_join(scope, asked=None if is_whole else "wanted_entities", limit=limit, overlaps=overlaps)

    def _fit(self, setting: Setting, side: str, limit: float) -> Neighbours:
        home = self.scope.child(f"{side}s_by_{setting.similarity.name}")
        with home.child("work") as scope:
            table = rank_neighbours(self.space, home, self.plan(scope, setting, side, limit), f"nearest_{side}s")
            return Neighbours(home, table, setting.k_of(side), scope.parameters["unit"])


def _similarity(setting: Setting, side: str) -> Similarity:
    """Users have no order, so a method that goes by order leaves them to the cosine."""
    return COSINE if side == "user" and setting.kind.needs_order else setting.similarity
