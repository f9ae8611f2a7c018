"""Brings a database's own rows back, in place of a log."""

from cfduck.load import Loaded
from cfduck.load.collapse import filled_roles
from cfduck.runtime.engine import Engine
from cfduck.store.attach import ALIAS


def reload(engine: Engine) -> Loaded:
    """Leave in `engine` the tables that loading a log would. They are copies: publishing drops the stored ones."""
    for name in "users", "items", "labels":
        engine.execute(f"CREATE TABLE {name} AS FROM {ALIAS}.cf.{name}")
    engine.execute(f"CREATE TABLE interactions AS SELECT * EXCLUDE (held_out) FROM {ALIAS}.cf.choices")
    engine.execute(f"CREATE TABLE left_out AS FROM {ALIAS}.cf.left_out LIMIT 0")
    engine.view("known", "interactions")
    filled = filled_roles(engine, "interactions")
    return Loaded(
        inputs=[],
        columns={},
        rows_read=0,
        rows_kept=0,
        has_time="time" in filled,
        has_rating="rating" in filled,
        fingerprints=[],
    )
