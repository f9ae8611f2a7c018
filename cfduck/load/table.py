"""An opened input, whatever its format."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import duckdb

from cfduck.load.relations import over
from cfduck.load.wording import blamed_on
from cfduck.runtime.engine import Engine

MOST_COLUMNS = 2_000
ROLES = ("user", "item", "time", "rating", "quantity", "event", "name", "category")


@dataclass
class Table:
    """Rows that DuckDB can scan. `scan` is a SELECT of all columns and `parameters` are its own."""

    label: str
    header: list[str]
    scan: str
    parameters: dict[str, Any] = field(default_factory=dict)
    # Column types where the format stores them; text formats have none.
    types: list[str] = field(default_factory=list)
    title_lines: int = 0
    places: dict[str, int] = field(default_factory=dict)
    # The columns that play no role.
    spare: list[str] = field(default_factory=list)

    def column(self, role: str) -> str:
        return self.header[self.places[role]]

    def type_of(self, role: str) -> str:
        return self.types[self.places[role]] if self.types and role in self.places else ""

    def holds_text(self, role: str) -> bool:
        """Whether the source itself says that this column is text."""
        return self.type_of(role).startswith(("VARCHAR", "ENUM"))

    def holds_lists(self, role: str) -> bool:
        return self.type_of(role).endswith("]")

    def heading(self, role: str) -> str | None:
        """What a header that is repeated among the rows would have in this column."""
        return None

    def query(self, name: str) -> str:
        """The file `name`, reading this table as `cells` or as `fields`, which adds a column a role."""
        cells = ", ".join(f"cell_{place}" for place in range(len(self.header)))
        fields = [f"{f'cell_{self.places[role]}' if role in self.places else 'NULL'} AS field_{role}" for role in ROLES]
        return over(
            name,
            cells=f"SELECT * FROM ({self.scan}) AS scanned ({cells})",
            fields=f"SELECT *, {', '.join(fields)} FROM cells",
        )

    def blank_lines(self, engine: Engine, rows: int) -> int:
        """How many lines the scan passed over, given that it returned `rows` rows."""
        return 0

    def locate(self, engine: Engine, role: str, value: str) -> str:
        """Where a value first stands, for a message."""
        found = engine.execute(
            self.query("load/first_row_with"),
            role=role,
            value=value,
            typed=bool(self.types),
            **self.parameters,
        )
        return f"{self.label}, row {found[0]['place']}" if found else self.label

    @contextmanager
    def scanning(self) -> Iterator[None]:
        """Report a failed scan as a fault of this input."""
        with blamed_on(self.label):
            try:
                yield
            except duckdb.InvalidInputException as error:
                self.explain(error)
                raise

    def explain(self, error: Exception) -> None:
        """Raise a clearer error for a failed scan, if there is one."""
