"""Derives the interactions of any set of events."""

from cfduck.runtime.scope import Scope

# A large log is collapsed a slice of its users at a time: smaller hash tables are faster and spill later.
# The number of slices is fixed, since each one scans every row.
SLICES = 4
ROWS_TO_SLICE = 2_000_000
# The columns that only some logs fill, by the fact that says so, and what stands in for them.
OPTIONAL = {
    "has_weight": {"weight": "count::DOUBLE"},
    "has_time": {"first_time": "NULL::TIMESTAMP", "last_time": "NULL::TIMESTAMP"},
    "has_position": {"last_position": "NULL::DOUBLE"},
    "has_rating": {"rating": "NULL::DOUBLE", "rating_time": "NULL::TIMESTAMP"},
    "has_value": {"value": "NULL::DOUBLE"},
    "has_rejection": {"rejected": "FALSE"},
}


def describe_events(scope: Scope) -> None:
    """Set the parameters that say what `events` hold."""
    facts = scope.row("event_facts")
    # A time wins over a position.
    scope.set(**facts | {"has_position": facts["has_position"] and not facts["has_time"]})
    scope.set(user_count=scope.count("users"))


def keep_interactions(scope: Scope) -> int:
    """Store `interactions` for the scope's `selected_events`. Returns their number."""
    facts = scope.parameters
    constants = {column: sql for fact in OPTIONAL if not facts[fact] for column, sql in OPTIONAL[fact].items()}
    if not facts["has_time"]:
        constants["rating_time"] = "NULL::TIMESTAMP"
    step = facts["user_count"] // (SLICES if facts["event_count"] >= ROWS_TO_SLICE else 1) + 1
    table, rows = scope.new_table("interactions", constants), 0
    for first in range(0, facts["user_count"] + 1, step):
        rows += scope.write(table, scope.sql("interactions", first_user=first, end_user=first + step), is_new=not first)
    scope.bind(interactions=table)
    return rows
