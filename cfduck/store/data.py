"""Throwaway: publishes the data part."""

from cfduck.runtime.sqltext import Sql
from cfduck.store.writing import define, store


def publish_data(data, test_pairs):
    scope = data.everything.child("publishing").bind(
        test_pairs=test_pairs or Sql("SELECT 0 user_index, 0 item_key WHERE FALSE")
    )
    engine = scope.engine
    for name in "users", "items":
        store(engine, name, scope.sql(f"stored_{name}"))
    store(engine, "choices", f"SELECT * EXCLUDE (last_position, value, rejected) FROM ({scope.sql('stored_choices')})")
    for name in "labels", "left_out":
        store(engine, name, f"SELECT * FROM memory.main.{name} ORDER BY ALL")
    define(engine, "VIEW", "interactions", " AS " + scope.sql("stored_interactions"))
