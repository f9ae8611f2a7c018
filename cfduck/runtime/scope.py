"""Namespaces. Each set of rows, fit and setting has its own, so no table is ever renamed or replaced."""

from collections import ChainMap
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from typing import Any, Protocol, Self

from cfduck.runtime import graph
from cfduck.runtime.composer import Source, Statement, Table, compose
from cfduck.runtime.engine import Engine, Row
from cfduck.runtime.graph import GraphError
from cfduck.runtime.sqltext import Sql, identifier


class Journal(Protocol):
    """Keeps every table, and the statements that made them."""

    def record(self, table: Table, select: str) -> None: ...


class Scope:
    """A schema, with what each name and $parameter means in it. It also sees all that its parents see.

    A name is given its meaning once: by `keep`, which stores a file's rows, or by `bind`. Any other name that a
    file reads is composed into the statement from the file of that name.
    """

    def __init__(
        self, engine: Engine, schema: str = "log", journal: Journal | None = None, parent: "Scope | None" = None
    ) -> None:
        self.engine = engine
        self.schema = schema
        self.journal = journal
        self.sources: ChainMap[str, Source] = parent.sources.new_child() if parent else ChainMap()
        self.parameters: ChainMap[str, Any] = parent.parameters.new_child() if parent else ChainMap()
        self._schemas: set[str] = parent._schemas if parent else {schema}
        self._children: list[Scope] = []
        self._has_tables = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        # After a failure the whole engine is closed, and may not take another statement.
        if not failure:
            self.close()

    def __contains__(self, name: str) -> bool:
        return name in self.sources

    def child(self, label: str, /, **parameters: Any) -> "Scope":
        """A namespace within this one. Use it in `with`, or `close` it, to free its tables."""
        name = f"{self.schema}__{label}".removeprefix("log__")
        schema = next(one for n in count(1) if (one := name if n == 1 else f"{name}_{n}") not in self._schemas)
        self._schemas.add(schema)
        child = Scope(self.engine, schema, self.journal, self)
        self._children.append(child)
        return child.set(**parameters)

    def set(self, **parameters: Any) -> Self:
        self.parameters.update(parameters)
        return self

    def bind(self, **sources: Source) -> Self:
        """Say what each input stands for: a table, a SELECT, or a file whose header says that it supplies it.

        A file's name can be bound too, but only to a table that holds its rows.
        """
        for name, source in sources.items():
            if name not in graph.inputs() and not (isinstance(source, Table) and name in graph.paths()):
                raise GraphError(f"No stage.toml declares the input {name}.")
            if isinstance(source, str) and source not in graph.inputs() and name not in graph.file(source).supplies:
                raise GraphError(f"{source}.sql does not say that it supplies {name}.")
            self._name(name, source)
        return self

    def compose(self, name: str) -> Statement:
        return compose(name, self.sources)

    def sql(self, name: str, /, **parameters: Any) -> str:
        """A SELECT of the relation that runs as it stands."""
        return self.compose(name).text(self.parameters.new_child(parameters))

    def rows(self, name: str, /, **parameters: Any) -> list[Row]:
        return self.engine.execute(self.sql(name, **parameters))

    def row(self, name: str, /, **parameters: Any) -> Row:
        (only,) = self.rows(name, **parameters)
        return only

    def count(self, name: str, /, **parameters: Any) -> int:
        return self.engine.count(f"({self.sql(name, **parameters)})")

    def columns(self, name: str, /, **parameters: Any) -> dict[str, str]:
        return self.engine.columns(f"({self.sql(name, **parameters)})")

    def keep(self, name: str, constants: Mapping[str, str] | None = None, /, **parameters: Any) -> int:
        """Store a file's rows here, under its name. Returns their number.

        `constants` gives the SQL value of columns that are the same throughout: DuckDB then neither computes nor
        stores them, so one file serves every kind of log at the cost of that log's own columns.
        """
        table = self.new_table(name, constants)
        rows = self.write(table, self.sql(name, **parameters), is_new=True)
        self._name(name, table)
        return rows

    def collect(self, name: str, relation: str, of: "Scope | None" = None, /, **parameters: Any) -> int:
        """Add the rows of `relation`, as `of` sees it, to the input `name`: a table here that many scopes fill."""
        select = (of or self).sql(relation, **parameters)
        is_new = name not in self.sources.maps[0]
        if is_new:
            self.bind(**{name: self.new_table(name)})
        return self.write(self.table(name), select, is_new=is_new)

    def table(self, name: str) -> Table:
        """The table that a name stands for, to bind in another scope."""
        source = self.sources.get(name)
        if isinstance(source, str):
            return self.table(source)
        if not isinstance(source, Table):
            raise GraphError(f"{name} is not stored in {self.schema}.")
        return source

    def new_table(self, name: str, constants: Mapping[str, str] | None = None) -> Table:
        if not self._has_tables:
            self.engine.execute(f"CREATE SCHEMA IF NOT EXISTS memory.{self.schema}")
            self._has_tables = True
        return Table(self.schema, name, tuple((constants or {}).items()))

    def write(self, table: Table, select: str, *, is_new: bool, with_rows: bool = True) -> int:
        if table.constants:
            unstored = ", ".join(identifier(column) for column, _ in table.constants)
            select = f"SELECT * EXCLUDE ({unstored}) FROM (\n{select}\n)"
        if self.journal:
            self.journal.record(table, select)
        opening = f"CREATE TABLE {table} AS" if is_new else f"INSERT INTO {table} BY NAME"
        rows = select if with_rows else f"SELECT * FROM (\n{select}\n) LIMIT 0"
        return int(self.engine.execute(f"{opening}\n{rows}")[0]["Count"])

    @contextmanager
    def given(self, name: str, rows: Any) -> Iterator[None]:
        """Meanwhile, the input `name` is rows from Python: a DataFrame, or NumPy arrays by column name."""
        with self.engine.registered("from_python", rows):
            if self.journal:
                table = self.new_table(name)
                self.engine.execute(f"CREATE TABLE {table} AS FROM from_python")
                self.bind(**{name: table})
            else:
                self.bind(**{name: Sql("SELECT * FROM from_python")})
            yield

    def free(self, *names: str) -> None:
        """Give up the memory of tables that nothing will read again. Their names stay taken."""
        for name in () if self.journal else names:
            self.engine.execute(f"DROP TABLE IF EXISTS {self.table(name)}")

    def close(self) -> None:
        while self._children:
            self._children.pop().close()
        if self._has_tables and not self.journal:
            self.engine.execute(f"DROP SCHEMA memory.{self.schema} CASCADE")
            self._has_tables = False

    def _name(self, name: str, source: Source) -> None:
        if name in self.sources:
            raise GraphError(f"{name} already means something in {self.schema}.")
        self.sources[name] = source
