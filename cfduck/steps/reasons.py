"""Gives each scored place of finished lists its reason."""

from cfduck.config.models import Setting
from cfduck.runtime.scope import Scope
from cfduck.runtime.workspace import Workspace
from cfduck.steps.lists import OFFER_SCAN


def find_reasons(space: Workspace, home: Scope, scope: Scope, setting: Setting) -> None:
    """Leave `reason_lists` in `home`. `scope` sees the `lists`, their `askers`, and the `nearest_items`."""
    scope.bind(places="batch_places", own_history="batch_history", work="history_work")
    scope.bind(item_voters=setting.kind.item_voters)
    scanned = OFFER_SCAN * scope.count("nearest_items")
    space.planner.keep(home, "reason_lists", "reason_lists", scope, "reasons", scanned)
