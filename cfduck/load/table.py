"""An opened input, whatever its format."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

import duckdb

from cfduck.errors import CfduckError
from cfduck.load.roles import ROLES
from cfduck.load.wording import blamed_on
from cfduck.runtime.scope import Scope
from cfduck.runtime.sqltext import Sql, literal
from cfduck.text import shown

MOST_COLUMNS = 2_000
SAMPLE_ROWS = 200


@dataclass(frozen=True)
class Sought:
    """Which table or sheet of a file to read: the one `given` to `flag`, or else the `usual` one, if it is there."""

    flag: str
    given: str | None
    usual: str | None


@dataclass
class Table:
    """Rows that DuckDB can scan. `scan` is a SELECT of the columns in `header`."""

    scope: Scope
    label: str
    header: list[str]
    scan: str
    # Column types where the format stores them; text formats have none.
    types: list[str] = field(default_factory=list)
    title_lines: int = 0
    # The values of further columns, which stand in the names of a partitioned file's folders.
    partition: Mapping[str, str | None] = field(default_factory=dict)
    # A float that is too large to be exact, for each column of a workbook that has one.
    inexact: Mapping[int, str] = field(default_factory=dict)
    has_header_line: bool = False
    # Semicolons are the delimiter where the decimal mark is a comma.
    has_semicolons: bool = False
    has_odd_spaces: bool = True
    places: dict[str, int] = field(default_factory=dict)

    @property
    def columns(self) -> list[str]:
        return [*self.header, *self.partition]

    @property
    def spare(self) -> list[str]:
        """The columns that play no role."""
        return [column for place, column in enumerate(self.columns) if place not in self.places.values()]

    def column(self, role: str) -> str:
        return self.columns[self.places[role]]

    def type_of(self, role: str) -> str:
        return dict(enumerate(self.types)).get(self.places.get(role, -1), "")

    def holds_text(self, role: str) -> bool:
        """Whether the source itself says that this column is text."""
        return self.type_of(role).startswith(("VARCHAR", "ENUM"))

    def holds_lists(self, role: str) -> bool:
        return self.type_of(role).endswith("]")

    def heading(self, role: str) -> str | None:
        """What a header that is repeated among the rows would have in this column."""
        return self.column(role) if self.has_header_line and role in self.places else None

    def hint(self) -> str:
        """What to try, in place of naming a column, when none fits a role."""
        return ""

    def blank_lines(self, rows: int) -> int:
        """How many lines the scan passed over, given that it returned `rows` rows."""
        return 0

    def where(self, row: int) -> str:
        """The place of the scan's nth row, for a message."""
        return f"row {row}"

    def explain(self) -> None:
        """Raise a clearer error for a failed scan, if there is one."""

    def cells(self, places: Mapping[str, int] | None = None) -> str:
        """A SELECT of cell_0, cell_1 and so on. With `places`, a format may leave out those that play no role."""
        names = ", ".join(f"cell_{place}" for place in range(len(self.header)))
        return f"SELECT * FROM (\n{self.scan}\n) AS scanned ({names})"

    def cell(self, place: int) -> str:
        return f"cell_{place}" if place < len(self.header) else literal(self.partition[self.columns[place]])

    def values(self, place: int) -> list[str]:
        """The filled cells among a column's first few."""
        if place >= len(self.header):
            return list(filter(None, [self.partition[self.columns[place]]]))
        return [text for row in self._sample if (text := (row[place] or "").strip())]

    def is_empty(self, place: int) -> bool:
        if self.values(place):
            return False
        filled = f"SELECT 1 FROM ({self.cells({'': place})}) WHERE trim({self.cell(place)}::VARCHAR) <> '' LIMIT 1"
        with self.scanning():
            return not self.scope.engine.execute(filled)

    @cached_property
    def _sample(self) -> list[list[str | None]]:
        with self.scanning():
            rows = self.scope.engine.execute(f"SELECT COLUMNS(*)::VARCHAR FROM ({self.cells()} LIMIT {SAMPLE_ROWS})")
        return [list(row.values()) for row in rows]

    @contextmanager
    def reading(self, every_cell: bool = False) -> Iterator[Scope]:
        """A scope in which `fields` are this table's."""
        roles = [f"{self.cell(self.places[role]) if role in self.places else 'NULL'} AS field_{role}" for role in ROLES]
        fields = Sql(f"SELECT *, {', '.join(roles)} FROM ({self.cells(None if every_cell else self.places)})")
        headings = {f"{side}_header": self.heading(side) for side in ("user", "item")}
        with self.scanning(), self.scope.child("input", typed=bool(self.types), **headings) as scope:
            yield scope.bind(fields=fields).set(has_odd_spaces=self.has_odd_spaces)

    @contextmanager
    def scanning(self) -> Iterator[None]:
        """Report a failed scan as a fault of this input."""
        with blamed_on(self.label):
            try:
                yield
            except duckdb.InvalidInputException:
                self.explain()
                raise

    def refusal(self, role: str, text: str, fault: str) -> CfduckError:
        """The error for a value, with the place where it first stands."""
        with self.reading() as scope:
            found = scope.rows("first_row_with", sought_role=role, sought_text=text)
        where = f", {self.where(found[0]['place'])}" if found else ""
        return CfduckError(f"{self.label}{where}: {shown(text)} in column {shown(self.column(role))} {fault}")


def typed_table(scope: Scope, label: str, scan: str) -> Table:
    types = scope.engine.columns(f"({scan})")
    return Table(scope, label, list(types), scan, list(types.values()))
