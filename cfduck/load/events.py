"""Numbers the users and items, counts overlapping rows once, and keeps the events."""

from collections.abc import Collection
from contextlib import AbstractContextManager

from cfduck.load.ids import SIDES, Tallies
from cfduck.load.precedent import Precedent
from cfduck.load.staging import Inputs
from cfduck.runtime.composer import Table
from cfduck.runtime.engine import Engine
from cfduck.runtime.scope import Scope
from cfduck.runtime.sqltext import Sql

# What stands in for each column of the events that a log does not fill.
UNFILLED = {
    "part": "0",
    "time": "NULL::TIMESTAMP",
    **dict.fromkeys(("position", "quantity", "value", "count", "rating"), "NULL::DOUBLE"),
    "weight": "1::DOUBLE",
    **dict.fromkeys(("order_id", "event", "segment", "user_ending", "item_ending"), "NULL::VARCHAR"),
    "order_key": "NULL::INTEGER",
    "is_choice": "TRUE",
    "is_test": "FALSE",
}
# The columns that a role fills, beside the one of its own name.
FILLED_BY = {
    "order": ("order_id", "order_key"),
    "order_id": ("order_key",),
    "quantity": ("is_choice",),
    "count": ("weight", "is_choice"),
    "event": ("weight", "is_choice"),
}
# Whole-number ids within a range of this many bits are grouped in an array, not a hash table.
ARRAY_BITS = 21


def unfilled(filled: Collection[str]) -> dict[str, str]:
    return {column: sql for column, sql in UNFILLED.items() if column not in filled}


def filled_columns(events: Table) -> list[str]:
    return [column for column in UNFILLED if column not in dict(events.constants)]


def bind_nothing_earlier(scope: Scope) -> list[str]:
    columns = ", ".join(f'{sql} AS "{column}"' for column, sql in unfilled(["order_key"]).items())
    label = "'' AS name, '' AS category, '' AS item_ending, 0::BIGINT AS rows, FALSE AS is_listed"
    scope.bind(
        earlier_users=Sql("SELECT 0 AS user_index, 0::BIGINT AS user_id WHERE FALSE"),
        earlier_items=Sql("SELECT 0 AS item_key, 0::BIGINT AS item_id, 0 AS catalogue_place WHERE FALSE"),
        earlier_events=Sql(f"SELECT 0 AS user_index, 0 AS item_key, {columns} WHERE FALSE"),
        earlier_labels=Sql(f"SELECT 0 AS item_key, {label} WHERE FALSE"),
    )
    return []


def grouping_in_arrays(engine: Engine) -> AbstractContextManager[None]:
    return engine.configured(perfect_ht_threshold=ARRAY_BITS)


def find_repeats(scope: Scope, inputs: Inputs, precedent: Precedent) -> int:
    """Bind `repeated_rows`, and count them as left out. Returns their number."""
    shared = set(inputs.roles if precedent.shared_roles is None else precedent.shared_roles)
    shared = shared.intersection(*(log.places for log in inputs.logs))
    if inputs.logs:
        precedent.shared_roles = sorted(shared)
    scope.set(shared_roles=sorted(shared), migrated_sizes=precedent.migrated_sizes or [])
    finders = ["migrated_repeats"] if precedent.migrated_sizes is not None else []
    if inputs.first_part + len(inputs.parts) > 1:
        finders.append("overlapping_rows" if shared & {"time", "position", "order"} else "regiven_rows")
    if not (finders and inputs.parts):
        scope.bind(repeated_rows=Sql("SELECT 0::BIGINT AS row_id, 0 AS part WHERE FALSE"))
        return 0
    for finder in finders:
        scope.collect("repeated_rows", finder)
    repeats = scope.rows("repeat_tally")
    is_update = inputs.first_part > 0 or precedent.migrated_sizes is not None
    for group in repeats:
        reason = "already in the database" if is_update else "also in an earlier file"
        inputs.left_out[inputs.source(group["part"]), reason] += group["rows"]
    return sum(group["rows"] for group in repeats)


def keep_events(root: Scope, scope: Scope, inputs: Inputs, tallies: Tallies, stored: Collection[str]) -> None:
    """Leave `events`, `users`, `labels` and `items` in `root`. `stored` are the columns that earlier events fill."""
    filled = {*stored, *inputs.roles, *(f"{side}_ending" for side in SIDES if tallies.any(f"{side}_has_ending"))}
    filled |= {column for role in filled for column in FILLED_BY.get(role, ())}
    if inputs.tests:
        filled.add("is_test")
    if inputs.first_part + len(inputs.parts) > 1:
        filled.add("part")
    scope.keep("listings")
    with grouping_in_arrays(scope.engine):
        for name in "user_keys", "item_keys":
            scope.keep(name)
    if "order_key" in filled:
        scope.keep("order_keys")
    for name, file, constants in (
        ("events", "keyed_events", unfilled(filled)),
        ("labels", "item_labels", {}),
        ("users", "segmented_users", {} if "segment" in filled else {"segment": UNFILLED["segment"]}),
        ("items", "named_items", {}),
    ):
        table = root.new_table(name, constants)
        root.write(table, scope.sql(file), is_new=True)
        root.bind(**{name: table})
