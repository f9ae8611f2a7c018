"""Makes lists for a scope's `recipients`: from neighbours, or from a baseline."""

import math
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

from cfduck.config.models import COSINE, SIDES, Baseline, Setting
from cfduck.config.units import KEY_BITS, OWN_UNIT, POINT_UNIT
from cfduck.runtime.planner import EVERYTHING
from cfduck.runtime.scope import Scope
from cfduck.runtime.workspace import Workspace
from cfduck.steps.baselines import BY_INDEX, is_personal
from cfduck.steps.neighbours import Neighbours
from cfduck.steps.sides import Sides

# A personal baseline is scored as this is, with no neighbours.
NO_METHOD = Setting("item", COSINE, 1)
# A batch reads all offers, and those are this many times dearer than its own rows.
OFFER_SCAN = 4
# A user's own items score below 2^22.
OWN_BITS = 22


def scoring_parameters(fit: Mapping[str, Any], setting: Setting, units: Mapping[str, float]) -> dict[str, Any]:
    """Everything that sql/score takes, for the pipeline and for the stored macros alike."""
    units = dict.fromkeys(SIDES, POINT_UNIT) | dict(units)
    # Only extreme logs need their scores scaled down to fit a key.
    votes = max(setting.k, fit["longest_history"], fit["top"]) * max(fit["strongest"], 1)
    scale = 2.0 ** min(0, KEY_BITS - math.ceil(math.log2(POINT_UNIT * votes * max(fit["span"], 2**9))))
    (side, *others) = setting.sides
    return (
        setting.kind.parameters
        | {f"{side}_unit": unit for side, unit in units.items()}
        | {f"by_{side}s": side in setting.sides for side in SIDES}
        | {
            "k": setting.k,
            "item_k": setting.k_of("item"),
            "vote": setting.vote,
            "delta": setting.similarity.delta,
            "user_share": setting.user_share,
            "ignores_counts": setting.counts == "ignore",
            "scale": scale,
            "share_unit": POINT_UNIT * scale,
            "score_unit": (POINT_UNIT if others else units[side]) * scale,
            "own_unit": min(OWN_UNIT, 2.0 ** (KEY_BITS - OWN_BITS) / fit["span"]),
            "own_source": "again",
            "short": fit["top"],
            "votes_alone": setting.sides == ("item",) and not fit["extend_with_rules"],
        }
    )


def wire_scoring(scope: Scope, setting: Setting, rival: Baseline | None = None, **instead: str) -> Scope:
    """Bind the inputs of sql/score, for batches unless a macro names others `instead`. `rival` is a personal one."""
    if rival:
        scope.bind(baseline=rival.name).set(recent_half_life=rival.half_life, own_source=rival.name)
    usual = {
        "own_history": "batch_history",
        "barred": "own_history",
        "voters": setting.kind.voters,
        "item_voters": setting.kind.item_voters,
        "offers": setting.kind.offers,
        "own_scores": "personal_scores" if rival else "habits" if scope.parameters["own_first"] else "no_scores",
        "extra_votes": "rule_votes" if scope.parameters["extend_with_rules"] else "no_votes",
        "final_scores": "trended" if any(scope.parameters["trend_list"]) else "untrended",
    }
    return scope.bind(**usual | instead)


class Lister:
    """Each method here yields scopes that see the finished `lists` of their $settings."""

    def __init__(self, space: Workspace, scope: Scope, sides: Sides, *, with_ranks: bool = False) -> None:
        self.space = space
        self.scope = scope.set(own_first=scope.parameters["repeats"], round=None, **EVERYTHING)
        self.sides = sides
        self.with_ranks = with_ranks
        self.fallback = BY_INDEX
        self._orders: dict[Baseline, Scope] = {}
        scope.keep("wanted")
        scope.bind(asked_items="wanted_items").keep("wanted_items")

    def order_of(self, baseline: Baseline) -> Scope:
        """The scope that holds a baseline's `item_order`, and each profile's `unseen` head of it."""
        if baseline not in self._orders:
            scope = self.scope.child(baseline.name, recent_half_life=baseline.half_life).bind(baseline=baseline.name)
            for name in "item_order", "unseen", *(["target_places"] if self.with_ranks else []):
                scope.keep(name)
            self._orders[baseline] = scope
        return self._orders[baseline]

    def forget_orders(self) -> None:
        """Free all but the fallback's."""
        for baseline in [one for one in self._orders if one != self.fallback]:
            self._orders.pop(baseline).close()

    def of_baseline(self, number: int, baseline: Baseline) -> Iterator[Scope]:
        personal = is_personal(self.scope, baseline)
        with self._family(baseline.name, self.fallback if personal else baseline, {}, None) as scope:
            scope.set(**scoring_parameters(scope.parameters, NO_METHOD, {}), settings=[number], trend_list=[])
            if personal:
                self._rank(wire_scoring(scope, NO_METHOD, baseline), NO_METHOD, baseline.name, 0)
            else:
                scope.bind(tops="no_ranks", work="history_work")
            yield scope

    def of_family(self, settings: Mapping[int, Setting], round_: int | None, limit: float) -> Iterator[Scope]:
        """`settings` differ only in K and trend. They share their neighbours, and each K's trends share one sum."""
        widest = max(settings.values(), key=lambda setting: setting.k)
        found = {side: self.sides.of(widest, side, limit) for side in self.sides.needed(widest)}
        yield from self.of_neighbours(settings, found, round_)

    def of_neighbours(
        self, settings: Mapping[int, Setting], found: Mapping[str, Neighbours], round_: int | None = None
    ) -> Iterator[Scope]:
        widest = max(settings.values(), key=lambda setting: setting.k)
        units = {side: neighbours.unit for side, neighbours in found.items()}
        with self._family(f"{widest.method}_{widest.similarity.name}", self.fallback, found, round_) as family:
            family.set(**scoring_parameters(family.parameters, widest, units))
            scanned = 0
            if "user" in widest.sides:
                scanned = family.keep("user_offers")
            by_k = sorted(settings, key=lambda number: settings[number].k)
            for k, group in groupby(by_k, lambda number: settings[number].k):
                numbers = list(group)
                setting = settings[numbers[0]]
                with family.child(f"k{k}", k=k, item_k=setting.k_of("item"), settings=numbers) as scope:
                    scope.set(trend_list=[settings[number].trend or 0.0 for number in numbers])
                    self._rank(wire_scoring(scope, setting), setting, f"{setting.method} lists, K = {k}", scanned)
                    yield scope

    def _family(self, label: str, filling: Baseline, found: Mapping[str, Neighbours], round_: int | None) -> Scope:
        order = self.order_of(filling)
        scope = self.scope.child(f"{label}_lists", round=round_, fills_by_index=filling == BY_INDEX)
        scope.bind(filling=order.table("unseen"), item_order=order.table("item_order"), askers="shared_askers")
        scope.bind(**{f"nearest_{side}s": found[side].table if side in found else "no_neighbours" for side in SIDES})
        scope.keep("shared_askers")
        if self.with_ranks:
            scope.bind(target_places=order.table("target_places")).keep("goals")
        return scope

    def _rank(self, scope: Scope, setting: Setting, label: str, scanned: int) -> None:
        if setting.kind.offers not in scope:
            scanned = scope.keep(setting.kind.offers)
        scope.bind(work="vote_work").keep("vote_work")
        if scope.sources["final_scores"] == "trended":
            scanned += scope.parameters["trend_rows"]
        ranks = "counted_ranks" if self.with_ranks else "ranks"
        self.space.planner.keep(
            scope, "tops", ranks, scope, label, OFFER_SCAN * scanned, scope.parameters["item_count"]
        )
