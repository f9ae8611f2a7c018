"""The one composer: it puts the relations that a file reads in front of it, and checks that nothing is missing."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from cfduck.runtime import graph
from cfduck.runtime.graph import GraphError
from cfduck.runtime.sqltext import Sql, parameter_names, written


@dataclass(frozen=True)
class Table:
    """Rows that are stored. `constants` are columns that would hold one value throughout, and so are not."""

    schema: str
    name: str
    constants: tuple[tuple[str, str], ...] = ()

    def __str__(self) -> str:
        return f"{self.schema}.{self.name}"

    @property
    def select(self) -> str:
        added = "".join(f', {value} AS "{column}"' for column, value in self.constants)
        return f"SELECT *{added} FROM {self}"


# What a name can stand for: a table, a SELECT, or another name, such as that of a file that supplies it.
Source = Table | Sql | str


@dataclass(frozen=True)
class Statement:
    """One SELECT that reads nothing but `tables`."""

    name: str
    template: str
    tables: tuple[Table, ...]

    def text(self, parameters: Mapping[str, Any]) -> str:
        """The statement with its parameters written in, so that it runs as it stands."""
        if missing := [name for name in parameter_names(self.template) if name not in parameters]:
            raise GraphError(f"{self.name} takes ${missing[0]}, which has no value here.")
        return written(self.template, parameters)


def compose(name: str, sources: Mapping[str, Source]) -> Statement:
    """The relation `name`. What it reads comes from `sources`, and otherwise from the file of that name."""
    expressions: dict[str, str] = {}
    tables: list[Table] = []

    def define(relation: str, readers: tuple[str, ...]) -> str:
        """The relation's SELECT, once all that it reads is in `expressions`."""
        source = sources.get(relation)
        if isinstance(source, Table):
            tables.append(source)
            return source.select
        if isinstance(source, Sql):
            return source.text
        if source is None and relation not in graph.paths():
            raise GraphError(f"{' > '.join((*readers, relation))}: that is no file, and nothing is bound to it.")
        for read in (source,) if source else graph.file(relation).reads:
            if read in (*readers, relation):
                raise GraphError(f"{' > '.join((*readers, relation, read))} is a circle.")
            if read not in expressions:
                expressions[read] = _expression(read, define(read, (*readers, relation)), sources.get(read))
        return f"SELECT * FROM {source}" if source else graph.file(relation).body

    body = define(name, ())
    if expressions:
        rest = ",\n\n" + body.removeprefix("WITH ") if body.startswith("WITH ") else "\n\n" + body
        body = "WITH " + ",\n\n".join(expressions.values()) + rest
    return Statement(name, body, tuple(dict.fromkeys(tables)))


def _expression(name: str, select: str, source: Source | None) -> str:
    if source is None:
        return f"{name} AS (  -- sql/{graph.file(name).stage}/{name}.sql\n{select}\n)"
    # DuckDB would otherwise copy a whole table that is read twice.
    return f"{name} AS NOT MATERIALIZED ({select})"
