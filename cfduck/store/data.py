"""Publishes the data: the events, which are the truth, and what is derived from them."""

from cfduck.load.events import filled_columns
from cfduck.runtime.composer import Table
from cfduck.runtime.scope import Scope
from cfduck.runtime.sqltext import Sql, identifier
from cfduck.store.attach import stored
from cfduck.store.intake import Data
from cfduck.store.writing import define, store

# The columns of cf.events that a log may fill, in their order.
ROLE_COLUMNS = ("position", "order_id", "quantity", "value", "count", "event", "weight", "rating", "segment")
FLAGS = ("is_choice", "is_test")


def gather_data(data: Data, test_pairs: Table | None, keeps_evaluation: bool) -> Scope:
    """A scope for `publish_data`, with copies of what the stored tables must hand on before they are dropped."""
    scope = data.everything.child("publishing")
    scope.bind(earlier_left_out=stored("left_out") if data.continues else Sql(scope.sql("left_out") + " LIMIT 0"))
    scope.keep("all_left_out")
    if keeps_evaluation:
        scope.collect("test_pairs", "earlier_test_pairs")
    else:
        scope.bind(test_pairs=test_pairs or Sql("SELECT 0 AS user_index, 0 AS item_key WHERE FALSE"))
    return scope


def publish_data(scope: Scope) -> None:
    engine = scope.engine
    for name in "users", "items", "choices":
        store(engine, name, scope.sql(f"stored_{name}"))
    store(engine, "labels", f"SELECT * FROM ({scope.sql('labels')}) ORDER BY ALL")
    store(engine, "left_out", scope.sql("all_left_out"))
    events = scope.table("events")
    filled = [column for column in filled_columns(events) if column != "order_key"]
    store(engine, "event_rows", f"SELECT {', '.join(['user_index', 'item_key', *filled])} FROM {events}")
    time = "time" if "time" in filled else "NULL::TIMESTAMP AS time"
    roles = [f"event_rows.{identifier(column)}" for column in (*ROLE_COLUMNS, *FLAGS) if column in filled]
    define(engine, "VIEW", "events", " AS " + scope.sql("stored_events", role_columns=Sql(", ".join([time, *roles]))))
    define(engine, "VIEW", "interactions", " AS " + scope.sql("stored_interactions"))
