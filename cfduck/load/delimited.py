"""CSV and its kin: DuckDB reads the rows, and Python only looks for the line of a fault."""

import csv
import glob
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from cfduck.errors import CfduckError
from cfduck.load.columns import Role
from cfduck.load.layout import HEAD_LINES, Record, find_layout, quote_for, records
from cfduck.load.table import MOST_COLUMNS, Table
from cfduck.load.text import Text
from cfduck.load.wording import shown
from cfduck.runtime.engine import Engine
from cfduck.runtime.statements import statement


@dataclass
class Delimited(Table):
    lines: int = 0
    # Lines up to and including the header.
    lines_above: int = 0

    def heading(self, role: str) -> str | None:
        return self.column(role) if self.lines_above > self.title_lines else None

    def blank_lines(self, engine: Engine, rows: int) -> int:
        spare = self.lines - self.lines_above - rows
        if spare:
            spare -= engine.execute(self.query("load/quoted_line_ends"), **self.parameters)[0]["line_ends"]
        return spare

    def locate(self, engine: Engine, role: str, value: str) -> str:
        place = self.places[role]
        for record in self._records():
            if place < len(record.cells) and record.cells[place].strip() == value.strip():
                return f"{self.label}, line {record.first_line}"
        return self.label

    def explain(self, error: Exception) -> None:
        # DuckDB counts a row with quoted line ends as one line, so its line number can be short.
        found = re.search(r"CSV Error on Line: (\d+)", str(error))
        if not found:
            return
        width, line = len(self.header), self.lines_above + 1
        with suppress(csv.Error):
            for record in self._records(strict=True):
                if record.cells and (len(record.cells) < width or any(record.cells[width:])):
                    text = shown(self.parameters["delimiter"].join(record.cells))
                    raise CfduckError(
                        f"{self.label}, line {line}: expected {width} fields but found {len(record.cells)} "
                        f"in {text}. Mend or remove the line; quote values that hold the delimiter."
                    )
                line = record.last_line + 1
        where = line if line <= self.lines else found[1]
        raise CfduckError(
            f"{self.label}, line {where}: a quote is unclosed or misplaced, or the line is too long. "
            "Mend or remove the line."
        )

    def _records(self, strict: bool = False) -> Iterator[Record]:
        with self.parameters["file"].open(encoding="utf-8") as file:
            below = islice(file, self.lines_above, None)
            yield from records(below, self.parameters["delimiter"], self.lines_above, strict)


def open_delimited(text: Text, label: str, roles: Sequence[Role], no_header: bool) -> Delimited:
    with text.path.open(encoding="utf-8") as file:
        head = list(islice(file, HEAD_LINES))
    layout = find_layout(head, roles, no_header)
    if not layout.header:
        raise CfduckError(f"{label} is empty. Give a file with a header and at least one row.")
    if len(layout.header) > MOST_COLUMNS:
        raise CfduckError(f"{label} has over {MOST_COLUMNS:,} columns. Export only the ones that are needed.")
    parameters = {
        "file": text.path,
        "path": glob.escape(str(text.path.absolute())),
        "delimiter": layout.delimiter,
        "quote": quote_for(layout.delimiter),
        "skip": layout.rows_above,
        "columns": {f"c{place}": "VARCHAR" for place in range(len(layout.header))},
    }
    return Delimited(
        label,
        layout.header,
        statement("load/csv_cells"),
        parameters,
        title_lines=layout.title_lines,
        lines=text.lines,
        lines_above=layout.lines_above,
    )
