"""CSV and its kin: DuckDB reads the rows, and Python only looks for the line of a fault."""

import csv
import glob
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import duckdb

from cfduck.errors import CfduckError
from cfduck.load.layout import HEAD_LINES, MOVIELENS_DELIMITER, NUMBER, Layout, Record, find_layout, records
from cfduck.load.roles import Role, recognised
from cfduck.load.table import MOST_COLUMNS, Table
from cfduck.load.text import LONGEST_LINE, Text
from cfduck.runtime.engine import Row
from cfduck.runtime.scope import Scope
from cfduck.runtime.sqltext import Sql
from cfduck.text import shown

BASKETS = "If each line is a basket of items, give --layout baskets."


@dataclass(kw_only=True)
class Delimited(Table):
    text: Text
    layout: Layout
    # What marks a quote inside a quoted value; nothing where no value is quoted.
    escape: str
    # The lines that DuckDB reads, and the rows of them that stand above the data.
    body: Path
    rows_above: int
    names_a_role: bool
    quoted_line_ends: int | None = None

    def hint(self) -> str:
        if self.names_a_role:
            return ""
        with suppress(csv.Error):
            if len({len(record.cells) for record in islice(self._records(), HEAD_LINES)} | {len(self.header)}) > 1:
                return f"Its lines differ in length. {BASKETS}"
        if self.has_header_line and any(map(NUMBER.fullmatch, self.header)):
            return "Its first line looks like data. Give --no-header, with --user and --item as column numbers."
        return ""

    def blank_lines(self, rows: int) -> int:
        spare = self.text.lines - self.layout.lines_above - rows
        if spare and self.quoted_line_ends is None:
            self.quoted_line_ends = (self.measured(self.escape) or {"line_ends": 0})["line_ends"]
        return spare and spare - (self.quoted_line_ends or 0)

    def where(self, row: int) -> str:
        with suppress(csv.Error):
            for record in islice(self._records(), row - 1, row):
                return f"line {record.first_line}"
        return super().where(row)

    def explain(self) -> None:
        # DuckDB counts a row with quoted line ends as one line, so its line number can be short.
        width, line = len(self.header), self.layout.lines_above + 1
        try:
            for record in self._records(strict=True):
                if len(record.cells) < width or any(record.cells[width:]):
                    raise CfduckError(
                        f"{self.label}, line {record.first_line}: expected {width} fields but found "
                        f"{len(record.cells)} in {shown(self.layout.delimiter.join(record.cells))}. Mend or remove "
                        "the line; quote values that hold the delimiter."
                        + ("" if self.has_header_line else f" {BASKETS}")
                    )
                line = record.last_line + 1
        except csv.Error:
            raise CfduckError(
                f"{self.label}, line {line}: a quote is unclosed or misplaced, or the line has over "
                f"{LONGEST_LINE:,} characters. Mend or remove the line."
            ) from None

    def scan_with(self, escape: str) -> str:
        parameters: dict[str, Any] = {
            "path": glob.escape(str(self.body.absolute())),
            "columns": {f"c{place}": "VARCHAR" for place in range(len(self.header))},
            "delimiter": self.layout.delimiter,
            "quote": escape and '"',
            "escape": escape,
            "skip": self.rows_above,
        }
        is_bare = escape or self.layout.delimiter == MOVIELENS_DELIMITER
        return self.scope.sql("csv_cells" if is_bare else "unquoted_cells", **parameters)

    def measured(self, escape: str) -> Row | None:
        """The rows and quoted line ends under a way of quoting, if that reads the whole file."""
        with self.scope.child("input") as scope, suppress(duckdb.InvalidInputException):
            return scope.bind(input_cells=Sql(self.scan_with(escape))).row("cell_lines")
        return None

    def settle_quoting(self) -> None:
        """Keep to the standard, unless it fails or it joins lines that are each a whole row, as inch marks make it."""
        is_tabbed = self.layout.delimiter == "\t"
        with suppress(duckdb.InvalidInputException):
            if self.scope.engine.count(f"({self.scan_with(self.escape)})") == self.text.lines - self.layout.lines_above:
                return
        if standard := self.measured('"'):
            self.quoted_line_ends = standard["line_ends"]
            others = [""] if standard["line_ends"] and (is_tabbed or len(self.header) > 2) else []
        else:
            others = ["\\", ""] if is_tabbed else ["\\"]
        for escape in others:
            if found := self.measured(escape):
                self.escape, self.quoted_line_ends = escape, found["line_ends"]
                return

    def _records(self, strict: bool = False) -> Iterator[Record]:
        layout = self.layout
        with self.text.path.open(encoding="utf-8") as file:
            below = islice(file, layout.lines_above, None)
            yield from (
                row for row in records(below, layout.delimiter, layout.lines_above, self.escape, strict) if row.cells
            )


def head_of(text: Text, label: str) -> list[str]:
    with text.path.open(encoding="utf-8") as file:
        head = list(islice(iter(lambda: file.readline(LONGEST_LINE), ""), HEAD_LINES))
    if any(len(line) == LONGEST_LINE for line in head):
        raise CfduckError(f"{label} has a line of over {LONGEST_LINE:,} characters. Export it as CSV or Parquet.")
    return head


def open_delimited(
    scope: Scope, text: Text, label: str, roles: Sequence[Role], no_header: bool, copy: Path
) -> Delimited:
    head = head_of(text, label)
    layout = find_layout(head, roles, no_header)
    if not layout.header:
        raise CfduckError(f"{label} is empty. Give a file with a header and at least one row.")
    if len(layout.header) > MOST_COLUMNS:
        raise CfduckError(f"{label} has over {MOST_COLUMNS:,} columns. Export only the ones that are needed.")
    body, rows_above = text.path, layout.title_lines + layout.has_header
    if any('"' in line for line in head[: layout.title_lines]):
        # A title need not be CSV, but DuckDB parses the lines that it skips.
        with text.path.open("rb") as file, copy.open("wb") as untitled:
            untitled.writelines(islice(file, layout.title_lines, None))
        body, rows_above = copy, int(layout.has_header)
    table = Delimited(
        scope,
        label,
        layout.header,
        "",
        title_lines=layout.title_lines,
        has_header_line=layout.has_header,
        has_semicolons=layout.delimiter == ";",
        has_odd_spaces=text.has_odd_spaces,
        text=text,
        layout=layout,
        escape="" if layout.delimiter == MOVIELENS_DELIMITER else '"',
        body=body,
        rows_above=rows_above,
        names_a_role=bool(recognised(layout.header, roles)) or not any(role.name == "user" for role in roles),
    )
    if table.escape and not text.is_well_quoted:
        table.settle_quoting()
    table.scan = table.scan_with(table.escape)
    return table
