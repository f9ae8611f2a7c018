"""Prepares one set of interactions for fitting, in a namespace of its own."""

from collections.abc import Sequence
from typing import Any

from cfduck.config.models import Baseline, Contender, Setting
from cfduck.config.settings import Modelling
from cfduck.runtime.scope import Scope

# Trends are stored for every era and item, so a large catalogue gets fewer eras.
ERA_CELLS = 1_000_000
FEWEST_ERAS = 20
MOST_ERAS = 200


def set_modelling(root: Scope, modelling: Modelling, *, by_time: bool, compares_counts: bool = False) -> None:
    """Give every namespace the options that hold for all settings."""
    low, high = modelling.rating_scale or (None, None)
    counts = "log" if compares_counts else modelling.counts or "ignore"
    root.set(**vars(modelling) | {"counts": counts}, low=low, high=high, compares_counts=compares_counts)
    root.set(by_time=by_time, falls_back_on_index=modelling.catalogue_order or not by_time)


def read_calendar(known: Scope) -> None:
    known.set(latest=known.row("calendar")["latest"] if known.parameters["has_time"] else None)


def prepare(scope: Scope, contenders: Sequence[Contender], *, fitted: str = "all_rows") -> Scope:
    """Leave in `scope` the index of items, the histories and the trends that the contenders need."""
    settings = [one for one in contenders if isinstance(one, Setting)]
    trends = {setting.trend or 0.0 for setting in settings}
    half_lives = trends | {one.half_life for one in contenders if isinstance(one, Baseline)}
    scope.set(
        by_rating=any(setting.vote == "rating" for setting in settings),
        by_order=any(setting.kind.needs_order for setting in settings),
        no_twins=any(setting.similarity.centring for setting in settings),
        half_lives=sorted(days for days in half_lives if days),
        trend_half_lives=sorted(trends),
        ignores_counts=False,
    )
    parameters = scope.parameters
    scope.bind(
        fitted=fitted, item_trends="trends", test_moments="held_moments" if "testable" in scope else "no_moments"
    )
    scope.set(**scope.row("extent"))
    constants = _constants(parameters)
    # Without their windows and joins, the tastes are cheaper to derive again than to store.
    if parameters["by_order"] or parameters["repeats"] or fitted != "all_rows":
        scope.keep("tastes", constants)
    items = scope.keep("ranked_items")
    scope.set(item_count=items, span=1 << items.bit_length())
    most_eras = min(MOST_ERAS, max(FEWEST_ERAS, ERA_CELLS // max(items, 1)))
    scope.set(has_eras=scope.keep("user_eras", most_eras=most_eras) > 0)
    for name in "eras", "members", "profiles":
        scope.keep(name)
    scope.keep("profile_items", constants)
    if parameters["half_lives"]:
        scope.keep("recency")
    if any(trends):
        scope.set(trend_rows=scope.keep("trends"))
    return scope.set(**scope.row("shape"))


def _constants(parameters: Any) -> dict[str, str]:
    """The columns of a history that nothing here varies."""
    columns = {
        "compares_counts": {"once": "strength"},
        "by_rating": {"approval": "1::FLOAT"},
        "by_order": {"since": "0", "visit": "0"},
        "repeats": {"orders": "1::FLOAT", "habit": "1::FLOAT"},
    }
    return {name: value for need, unused in columns.items() if not parameters[need] for name, value in unused.items()}
