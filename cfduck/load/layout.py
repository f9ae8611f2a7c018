"""Finds the delimiter and the header in the first lines of a delimited file."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from cfduck.load.roles import Role, recognised
from cfduck.load.text import LONGEST_LINE

HEAD_LINES = 60
MOVIELENS_DELIMITER = "::"
DELIMITERS = (",", "\t", ";", MOVIELENS_DELIMITER, "|")
NUMBER = re.compile(r"-?\d+(\.\d+)?")
# The columns of a log without a header, by their number. Four is MovieLens' layout.
UNNAMED_LOG = {2: ["user", "item"], 4: ["user", "item", "rating", "timestamp"]}
MOVIELENS_CATALOGUE = ["item", "title", "genres"]


@dataclass(frozen=True)
class Record:
    cells: list[str]
    first_line: int
    last_line: int


@dataclass(frozen=True)
class Layout:
    delimiter: str
    header: list[str]
    title_lines: int = 0
    # The lines above the data, the header's included.
    lines_above: int = 0

    @property
    def has_header(self) -> bool:
        return self.lines_above > self.title_lines


@dataclass(frozen=True)
class Trial:
    """The first lines as one delimiter splits them, and the row that then seems to open the table."""

    delimiter: str
    rows: list[Record]
    first: Record
    # Roles that the row names, the share of rows as wide as it, whether it fills two cells, its width.
    score: tuple[int, float, bool, int]


def records(
    lines: Iterable[str], delimiter: str, above: int = 0, escape: str = '"', strict: bool = False
) -> Iterator[Record]:
    """The rows in `lines`, with their line numbers in a file that has `above` lines before them.

    `escape` marks a quote inside a quoted value. Without one, nothing is quoted.
    """
    if not escape or delimiter == MOVIELENS_DELIMITER:
        for line, text in enumerate(lines, above + 1):
            yield Record(text.rstrip("\n").split(delimiter) if text.strip() else [], line, line)
        return
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    escapechar = None if escape == '"' else escape
    reader = csv.reader(
        lines, delimiter=delimiter, escapechar=escapechar, skipinitialspace=delimiter != " ", strict=strict
    )
    line = above
    for cells in reader:
        yield Record(cells, line + 1, above + reader.line_num)
        line = above + reader.line_num


def find_layout(head: list[str], roles: Sequence[Role], no_header: bool) -> Layout:
    required = [role for role in roles if role.required]
    by_number = all(role.given and role.given.isdecimal() for role in required)
    no_header = no_header or by_number
    is_log = any(role.name == "user" for role in roles)
    sought = () if no_header else roles
    trials = [_try(head, delimiter, sought) for delimiter in DELIMITERS]
    # Any sentence splits at spaces, so they are the delimiter only when nothing else is.
    if is_log and not any(trial.score[1] > 0.5 for trial in trials):
        trials.append(_try(head, " ", sought))
    best = max(trials, key=lambda trial: trial.score)
    first = best.first
    header = [cell.strip() for cell in first.cells]
    if best.score[0]:
        # A delimiter at the end of the header does not open a column.
        while not header[-1] and not any(any(row.cells[len(header) - 1 :]) for row in best.rows):
            header.pop()
    unnamed = bool(header) and (no_header or (not best.score[0] and bool(NUMBER.fullmatch(header[0]))))
    if unnamed:
        header = _unnamed(header, best.delimiter, roles, is_log, no_header)
    lines_above = first.first_line - 1 if unnamed else first.last_line
    return Layout(best.delimiter, header, first.first_line - 1, lines_above)


def _unnamed(cells: list[str], delimiter: str, roles: Sequence[Role], is_log: bool, told: bool) -> list[str]:
    """Names for the columns of a file whose first row is data: a known layout's, or else numbers."""
    numbers = [str(place + 1) for place in range(len(cells))]
    if any(role.given in numbers for role in roles):
        return numbers
    if is_log:
        return UNNAMED_LOG.get(len(cells), numbers) if told or all(map(NUMBER.fullmatch, cells)) else numbers
    is_movielens = delimiter == MOVIELENS_DELIMITER and len(cells) == len(MOVIELENS_CATALOGUE)
    return MOVIELENS_CATALOGUE if is_movielens else numbers


def _is_full(row: Record) -> bool:
    return len(row.cells) > 2 and all(row.cells) and not row.cells[0].startswith("#")


def _try(head: list[str], delimiter: str, roles: Sequence[Role]) -> Trial:
    rows: list[Record] = []
    # A wrong delimiter can open a quote that never ends.
    with suppress(csv.Error):
        rows.extend(records(head, delimiter))
    filled = [row for row in rows if any(cell.strip() for cell in row.cells)]
    widths = Counter(len(row.cells) for row in filled)

    def trial(row: Record) -> Trial:
        width = len(row.cells)
        share = widths[width] / len(filled) if width > 1 else 0
        fills_two = sum(map(bool, row.cells)) > 1
        return Trial(delimiter, rows, row, (recognised(row.cells, roles), share, fills_two, width))

    # Below the first full row, words such as "Member" and "Book" are values, unless the user named them.
    if not all(role.given for role in roles if role.required):
        full = (place for place, row in enumerate(filled) if _is_full(row) and trial(row).score[1] > 0.5)
        openers = filled[: next(full, len(filled)) + 1]
    else:
        openers = filled
    empty = Trial(delimiter, rows, Record([], 1, 1), (0, 0, False, 0))
    return max(map(trial, openers), key=lambda trial: trial.score, default=empty)
