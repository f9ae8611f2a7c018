"""Keeps the stage's relations, storing only the columns that the inputs fill."""

from collections.abc import Mapping
from typing import Any

from cfduck.engine import Engine
from cfduck.statements import identifier, relation_name, statement


class Relations:
    """Makes tables and views, and drops those that are not handed on.

    A narrow relation is a view that adds constant columns to a table. DuckDB neither stores those
    columns nor computes them, so that one SQL file serves every kind of log at the cost of its own columns.
    """

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.kinds: dict[str, str] = {}

    def table(self, name: str, table: str | None = None, /, **parameters: Any) -> int:
        self.kinds[table or relation_name(name)] = "TABLE"
        return self.engine.create(name, table, **parameters)

    def view(self, view: str, sql: str) -> None:
        self.kinds[view] = "VIEW"
        self.engine.execute(f"CREATE OR REPLACE VIEW {view} AS {sql}")

    def file_view(self, name: str) -> None:
        self.view(relation_name(name), statement(name))

    def narrow(self, view: str, sql: str, constants: Mapping[str, str], /, **parameters: Any) -> int:
        """Add the rows of `sql` to the narrow relation `view`. Returns their number."""
        table = f"{view}_stored"
        excluded = f"EXCLUDE ({', '.join(map(identifier, constants))})" if constants else ""
        opening = f"INSERT INTO {table}" if table in self.kinds else f"CREATE OR REPLACE TABLE {table} AS"
        self.kinds[table] = "TABLE"
        written = self.engine.execute(f"{opening} SELECT * {excluded} FROM ({sql})", **parameters)
        added = [f"{value} AS {identifier(column)}" for column, value in constants.items()]
        self.view(view, f"SELECT {', '.join(['*', *added])} FROM {table}")
        return int(written[0]["Count"])

    def hand_on(self, *names: str) -> None:
        for name in names:
            self.kinds.pop(name, None)
            self.kinds.pop(f"{name}_stored", None)

    def drop(self) -> None:
        for name, kind in self.kinds.items():
            self.engine.execute(f"DROP {kind} IF EXISTS {name}")
