"""Keeps the stage's relations, storing only the columns that the inputs fill."""

from collections.abc import Mapping, Sequence
from typing import Any

from cfduck.runtime.engine import Engine
from cfduck.runtime.statements import identifier, relation_name, statement

Constants = Mapping[str, str]


def over(name: str, **relations: str) -> str:
    """The file `name`, with the relations that it reads bound to others."""
    bound = ", ".join(f"{alias} AS NOT MATERIALIZED ({sql})" for alias, sql in relations.items())
    return f"WITH {bound} SELECT * FROM ({statement(name)})"


def stand_ins(optional: Mapping[str, Constants], roles: set[str]) -> dict[str, str]:
    """The constants for the columns of every role that is not among `roles`."""
    return {column: sql for role in optional if role not in roles for column, sql in optional[role].items()}


class Relations:
    """Makes tables and views, and drops those that are not handed on.

    A narrow relation is a view that adds constant columns to a table. DuckDB neither stores those columns
    nor computes them, so one SQL file serves every kind of log at the cost of that log's own columns.
    """

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.kinds: dict[str, str] = {}

    def table(self, name: str, /, **parameters: Any) -> None:
        self.kinds[relation_name(name)] = "TABLE"
        self.engine.create(name, **parameters)

    def view(self, view: str, sql: str) -> None:
        self.kinds[view] = "VIEW"
        self.engine.execute(f"CREATE OR REPLACE VIEW {view} AS {sql}")

    def narrow(
        self, view: str, sql: str, constants: Constants, order: Sequence[str] = ("*",), /, **parameters: Any
    ) -> int:
        """Add the rows of `sql` to the narrow relation `view`. Returns their number."""
        table = _stored(view)
        excluded = f"EXCLUDE ({', '.join(map(identifier, constants))})" if constants else ""
        opening = f"INSERT INTO {table}" if table in self.kinds else f"CREATE OR REPLACE TABLE {table} AS"
        written = self.engine.execute(f"{opening} SELECT * {excluded} FROM ({sql})", **parameters)
        self.kinds[table] = "TABLE"
        added = [f"{value} AS {identifier(column)}" for column, value in constants.items()]
        self.view(view, f"SELECT {', '.join(order)} FROM (SELECT {', '.join(['*', *added])} FROM {table})")
        return int(written[0]["Count"])

    def drop(self, *names: str) -> None:
        for name in self._with_tables(names):
            self.engine.execute(f"DROP {self.kinds.pop(name)} IF EXISTS {name}")

    def drop_all(self) -> None:
        self.drop(*self.kinds)

    def hand_on(self, *names: str) -> None:
        for name in self._with_tables(names):
            del self.kinds[name]

    def _with_tables(self, names: Sequence[str]) -> list[str]:
        return [name for name in self.kinds if name in names or name in map(_stored, names)]


def _stored(view: str) -> str:
    return f"{view}_stored"
