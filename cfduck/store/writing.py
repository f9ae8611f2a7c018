"""Writes one object into the schema cf, with its comments."""

from cfduck.runtime.engine import Engine
from cfduck.store.attach import ALIAS
from cfduck.store.comments import comment_on


def store(engine: Engine, name: str, select: str) -> None:
    engine.execute(f"CREATE TABLE {ALIAS}.cf.{name} AS\n{select}")
    with engine.using(ALIAS):
        comment_on(engine, "TABLE", name)


def define(engine: Engine, kind: str, name: str, definition: str) -> None:
    """`kind` is VIEW, MACRO or MACRO TABLE, and `definition` the text that follows the name."""
    with engine.using(ALIAS):
        engine.execute(f"CREATE {kind.removesuffix(' TABLE')} cf.{name}{definition}")
        comment_on(engine, kind, name)
