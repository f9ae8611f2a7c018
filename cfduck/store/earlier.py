"""What a database already holds, as the loader's `earlier_` inputs. Format 1 is migrated on the way."""

import json
from dataclasses import replace
from functools import partial

from cfduck.load import Earlier, Precedent
from cfduck.load.events import unfilled
from cfduck.load.ids import SIDES
from cfduck.load.precedent import MIGRATED
from cfduck.runtime.engine import Row
from cfduck.runtime.scope import Scope
from cfduck.runtime.sqltext import Sql
from cfduck.store.attach import stored


def is_format_1(run: Row) -> bool:
    return bool(run["format_version"] == 1)


def stored_precedent(run: Row) -> Precedent:
    if not is_format_1(run):
        return Precedent(**json.loads(run["reading"]))
    # A rerun does not say what came before it, so several inputs may have come by update.
    command = run["command"].split()[1]
    was_updated = command == "update" or (command == "rerun" and len(run["input"]) > 1)
    return Precedent(
        options=json.loads(run["settings"])["reading"] if run["settings"] else {},
        columns=dict(run["columns"]),
        header=list(run["columns"].values()),
        first_added_part=MIGRATED if was_updated else None,
        migrated_sizes=[int(fingerprint.partition("-")[0]) for fingerprint in run["fingerprints"]],
    )


def earlier(scope: Scope, run: Row) -> Earlier:
    precedent = stored_precedent(run)
    if not is_format_1(run):
        return Earlier(precedent, _bind_events)
    with scope.child("stored") as old:
        found = _bind_choices(old).row("migrated_columns")
    exact = [side for side in SIDES if found.pop(f"{side}_has_fraction")]
    filled = [column for column, is_filled in found.items() if is_filled]
    return Earlier(replace(precedent, exact_sides=exact), partial(_bind_migrated, filled))


def _bind_ids(scope: Scope) -> Scope:
    return scope.bind(earlier_users=stored("users"), earlier_items=stored("items"))


def _bind_choices(scope: Scope) -> Scope:
    return _bind_ids(scope).bind(earlier_choices=stored("choices"))


def _bind_events(scope: Scope) -> list[str]:
    filled = list(scope.engine.columns(str(stored("event_rows"))))
    events = stored("event_rows", unfilled([*filled, "order_key"]))
    _bind_ids(scope).bind(earlier_events=events, earlier_labels=stored("labels"))
    return filled


def _bind_migrated(filled: list[str], scope: Scope) -> list[str]:
    migrated = _bind_choices(scope).sql("migrated_events")
    added = "".join(
        f', {sql} AS "{column}"' for column, sql in unfilled(["order_key", "part", "time", "rating", "weight"]).items()
    )
    labels = stored("labels", {"item_ending": "NULL::VARCHAR"})
    scope.bind(earlier_events=Sql(f"SELECT *{added} FROM (\n{migrated}\n)"), earlier_labels=labels)
    return filled
