"""Turns neighbours into lists for the `wanted` profiles."""

import json
import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from cfduck.config.models import SIDES, Setting, Similarity
from cfduck.runtime.engine import Engine
from cfduck.runtime.statements import statement
from cfduck.runtime.workspace import Workspace
from cfduck.steps.frame import Frame
from cfduck.steps.neighbours import fit_neighbours

UNIT = 2.0**30
BASELINES = ("popular", "fallback")
BATCH_INPUTS = ("score/batch_history as own_history", "score/batch_neighbours as own_neighbours")


class Scorer:
    """Scores one setting after another on a frame, adding each one's best keys to the table `tops`."""

    def __init__(self, space: Workspace, frame: Frame) -> None:
        self.space = space
        self.frame = frame
        self._fitted: dict[str, tuple[Similarity, int, float]] = {}
        self._user_offers: tuple[Any, ...] = ()
        space.engine.view("offered_histories", "histories")
        space.engine.view("offered_neighbours", "nearest_items")
        self.forget_scores()

    def forget_scores(self) -> None:
        self.space.engine.execute(
            "CREATE OR REPLACE TABLE tops (setting INTEGER, profile INTEGER, keys BIGINT[], "
            "by_key MAP(BIGINT, UBIGINT), by_item MAP(INTEGER, UBIGINT));"
            "CREATE OR REPLACE TABLE neighboured (setting INTEGER, profile INTEGER)"
        )

    def needed_sides(self, setting: Setting) -> tuple[str, ...]:
        rules = ("item",) if self.frame.modelling.extend_with_rules else ()
        return tuple(dict.fromkeys(setting.sides + rules))

    def fit(self, side: str, similarity: Similarity, k: int, *, wanted_only: bool = True, limited: bool = True) -> None:
        """Fit a side, unless its neighbours are already there: a smaller K is a prefix of a larger."""
        fitted = self._fitted.pop(side, None)
        similarity = replace(similarity, delta=0)  # It applies to scores alone.
        if not fitted or fitted[0] != similarity or fitted[1] < k:
            unit = fit_neighbours(self.space, self.frame, side, similarity, k, wanted_only=wanted_only, limited=limited)
            fitted = similarity, k, unit
        self._fitted[side] = fitted

    def parameters(self, setting: Setting) -> dict[str, Any]:
        """Everything that the scoring files take, for the pipeline and for the stored macros alike."""
        frame = self.frame
        units = dict.fromkeys(SIDES, UNIT) | {side: fit[2] for side, fit in self._fitted.items()}
        # A score and an item index share 62 bits. Only extreme logs need scores scaled down to fit.
        votes = max(setting.k, frame.longest_history, frame.modelling.top) * max(frame.strongest, 1)
        scale = 2.0 ** min(0, 31 - math.ceil(math.log2(votes * max(frame.span, 2**9))))
        return (
            frame.parameters
            | setting.columns()
            | {f"{side}_unit": units[side] for side in SIDES}
            | {f"by_{side}s": side in setting.sides for side in SIDES}
            | {
                "item_k": setting.k_of("item"),
                "scale": scale,
                "share_unit": UNIT * scale,
                "score_unit": units.get(setting.method, UNIT) * scale,
                "short": frame.modelling.top,
            }
        )

    def score(self, number: int, setting: Setting, *, with_ranks: bool = False) -> None:
        engine = self.space.engine
        for side in self.needed_sides(setting):
            self.fit(side, setting.similarity, setting.k_of(side))
        parameters = self.parameters(setting) | {"setting": number}
        scanned = 0
        if "user" in setting.sides:
            if self._user_offers != (offers := (setting.vote, setting.similarity.delta, parameters["scale"])):
                engine.create("score/user_offers", **parameters)
                self._user_offers = offers
            scanned += engine.count("user_offers")
        if "item" in setting.sides:
            scanned += engine.create("score/item_offers", **parameters)
        engine.create("score/work", **parameters)
        engine.execute("INSERT INTO neighboured SELECT $setting, entity FROM work", setting=number)
        extended = self.frame.modelling.extend_with_rules
        sql = statement(
            "evaluate/counted_tops" if with_ranks else "score/tops",
            *BATCH_INPUTS,
            "score/barred",
            f"score/{setting.method}_votes as votes",
            "score/scores",
            "score/extended_candidates as candidates" if extended else "score/candidates",
        )
        self.space.in_batches(f"{setting.method} lists, K = {setting.k}", sql, "tops", 4 * scanned, **parameters)
        engine.drop("item_offers")

    def release(self) -> None:
        """Free the neighbours."""
        self._fitted.clear()
        for side in SIDES:
            self.space.engine.create("neighbours/none", f"nearest_{side}s")


def make_lists(engine: Engine, frame: Frame, settings: Mapping[int, Setting], baselines: tuple[str, ...] = ()) -> None:
    """Make the tables `settings` and `lists` from `tops`. Baselines take the numbers from 0."""
    rows = [{"setting": number, "method": method} for number, method in enumerate(baselines)]
    rows += [setting.columns() | {"setting": number} for number, setting in settings.items()]
    engine.create("score/settings", settings=json.dumps(rows))
    engine.create("score/unseen", with_popular=bool(baselines), **frame.parameters)
    engine.create("score/lists", with_keys=not baselines, **frame.parameters)
    engine.drop("unseen")
