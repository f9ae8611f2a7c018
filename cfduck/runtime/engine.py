"""Runs SQL, and gives rows as dictionaries."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import duckdb

from cfduck.runtime.sqltext import identifier, literal, parameter_names

if TYPE_CHECKING:
    import pandas as pd

Row = dict[str, Any]

# Nothing is downloaded at run time, and a Python variable is never mistaken for a table.
SAFE_CONFIG: dict[str, Any] = {"autoinstall_known_extensions": False, "python_enable_replacements": False}


class Engine:
    """One DuckDB connection."""

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection

    @classmethod
    def connect(cls, **config: Any) -> "Engine":
        engine = cls(duckdb.connect(config=SAFE_CONFIG | config))
        engine.execute("SET enable_progress_bar = false")
        engine.execute("SET TimeZone = 'UTC'")
        return engine

    def execute(self, sql: str, /, **parameters: Any) -> list[Row]:
        """Run one statement given as text. Computation belongs in a file; this is for the rest."""
        with _interruptible():
            result = self.connection.execute(sql, _used(sql, parameters))
            names = [column[0] for column in result.description or ()]
            return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    def frame(self, sql: str, /, **parameters: Any) -> "pd.DataFrame":
        with _interruptible():
            return self.connection.execute(sql, _used(sql, parameters)).df()

    def tables(self, schema: str) -> list[str]:
        """The names of a schema's tables and views."""
        return [row["name"] for row in self.execute(f"SHOW TABLES FROM {schema}")]

    def columns(self, rows: str, /, **parameters: Any) -> dict[str, str]:
        """The type of each column."""
        described = self.connection.execute(f"SELECT * FROM {rows} LIMIT 0", _used(rows, parameters))
        types = {column[0]: str(column[1]) for column in described.description}
        described.fetchall()
        return types

    def count(self, rows: str) -> int:
        return int(self.execute(f"SELECT count(*) AS n FROM {rows}")[0]["n"])

    def cursor(self) -> "Engine":
        """A second connection to the same tables, for another thread."""
        return Engine(self.connection.cursor())

    def interrupt(self) -> None:
        self.connection.interrupt()

    @contextmanager
    def configured(self, **settings: Any) -> Iterator[None]:
        before = {name: self.setting(name) for name in settings}
        self.set(**settings)
        try:
            yield
        finally:
            self.set(**before)

    @contextmanager
    def using(self, database: str) -> Iterator[None]:
        """Resolve names in an attached database, as a stored view or macro will."""
        self.execute(f"USE {database}")
        yield
        self.execute("USE memory")

    def set(self, **settings: Any) -> None:
        for name, value in settings.items():
            self.execute(f"SET {name} = {literal(str(value))}")

    def setting(self, name: str) -> Any:
        return self.execute("SELECT current_setting($name) AS value", name=name)[0]["value"]

    @contextmanager
    def registered(self, name: str, frame: "pd.DataFrame | Mapping[str, Any]") -> Iterator[None]:
        """Show a DataFrame, or NumPy arrays by column name, as a view."""
        self.connection.register(name, frame)
        try:
            yield
        finally:
            self.execute(f"DROP VIEW IF EXISTS {identifier(name)}")

    def close(self) -> None:
        self.connection.close()


def _used(sql: str, parameters: Row) -> Row:
    """The parameters that `sql` names. DuckDB refuses any others."""
    return parameters and {name: parameters[name] for name in parameter_names(sql) if name in parameters}


@contextmanager
def _interruptible() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        # DuckDB reports Ctrl-C in this form.
        if "Query interrupted" in str(error):
            raise KeyboardInterrupt from None
        raise
