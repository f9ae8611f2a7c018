"""CSV and its kin: finds the delimiter and the header, and leaves the rows to DuckDB."""

import csv
import glob
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from cfduck.engine import Engine
from cfduck.errors import CfduckError
from cfduck.load.columns import Role, recognised
from cfduck.load.table import Table
from cfduck.load.text import LONGEST_LINE, Text
from cfduck.load.wording import shown
from cfduck.statements import statement

DELIMITERS = (",", "\t", ";", "::", "|", " ")
HEAD_ROWS = 50
MOST_COLUMNS = 2_000
NUMBER = re.compile(r"-?\d+(\.\d+)?")
# What the columns of a file without a header are, by their number. Four is MovieLens' layout.
UNNAMED = {2: ["user", "item"], 4: ["user", "item", "rating", "timestamp"]}
UNIT_SEPARATOR = "\x1f"


@dataclass(frozen=True)
class Record:
    cells: list[str]
    first_line: int
    last_line: int


@dataclass
class Delimited(Table):
    lines: int = 0
    # Lines up to and including the header.
    lines_above: int = 0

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
                        f"{self.label}, line {line}: expected {width} fields but found {len(record.cells)} in "
                        f"{text}. Mend or remove the line; a value that holds the delimiter needs quotes."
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


def records(lines: Iterable[str], delimiter: str, line: int = 0, strict: bool = False) -> Iterator[Record]:
    if len(delimiter) > 1:
        lines = (text.replace(delimiter, UNIT_SEPARATOR) for text in lines)
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    one = delimiter if len(delimiter) == 1 else UNIT_SEPARATOR
    reader = csv.reader(lines, delimiter=one, skipinitialspace=one != " ", strict=strict)
    above = line
    for cells in reader:
        yield Record(cells, line + 1, above + reader.line_num)
        line = above + reader.line_num


def open_delimited(text: Text, label: str, roles: Sequence[Role], no_header: bool) -> Delimited:
    with text.path.open(encoding="utf-8") as file:
        head = file.readlines(LONGEST_LINE // 20)
    readings = {delimiter: list(islice(records(head, delimiter), HEAD_ROWS)) for delimiter in DELIMITERS}
    layouts = {
        delimiter: _first_row(rows, () if no_header else roles) for delimiter, rows in readings.items()
    }
    # Any sentence splits at spaces, so they are the delimiter only when nothing else is.
    if any(len(row.cells) > 1 and score[1] > 0.5 for mark, (score, row) in layouts.items() if mark != " "):
        del layouts[" "]
    delimiter = max(layouts, key=lambda delimiter: layouts[delimiter][0])
    first = layouts[delimiter][1]
    header = [cell.strip() for cell in first.cells]
    if not header:
        raise CfduckError(f"{label} is empty. Give a file with a header and at least one row.")
    if len(header) > MOST_COLUMNS:
        raise CfduckError(f"{label} has over {MOST_COLUMNS:,} columns. Export only the ones that are needed.")
    unnamed = no_header or all(NUMBER.fullmatch(cell) for cell in header)
    if unnamed:
        header = _positions(len(header), roles)
    lines_above = first.first_line - 1 if unnamed else first.last_line
    above = [row for row in readings[delimiter] if row.last_line <= lines_above]
    parameters = {
        "file": text.path,
        "path": glob.escape(str(text.path.absolute())),
        "delimiter": delimiter,
        "skip": len(above),
        "columns": {f"c{place}": "VARCHAR" for place in range(len(header))},
    }
    return Delimited(
        label,
        header,
        statement("load/csv_cells"),
        parameters,
        title_lines=first.first_line - 1,
        lines=text.lines,
        lines_above=lines_above,
    )


def _first_row(rows: list[Record], roles: Sequence[Role]) -> tuple[tuple[float, ...], Record]:
    """The row that most likely opens the table, and how well this delimiter suits it."""
    filled = [row for row in rows if any(cell.strip() for cell in row.cells)]
    widths = Counter(len(row.cells) for row in filled)

    def score(row: Record) -> tuple[float, ...]:
        width = len(row.cells)
        share = widths[width] / len(filled) if width > 1 else 0
        return recognised(row.cells, roles), share, min(sum(map(bool, row.cells)), 2), width

    if not filled:
        return (0, 0), Record([], 1, 1)
    best = max(filled, key=score)
    return score(best), best


def _positions(width: int, roles: Sequence[Role]) -> list[str]:
    numbers = [str(place + 1) for place in range(width)]
    numbered = any(role.given in numbers for role in roles)
    return numbers if numbered else UNNAMED.get(width, numbers)
