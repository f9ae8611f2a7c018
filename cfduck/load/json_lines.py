"""JSON Lines: one object a line, its keys the columns."""

import glob
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from cfduck.errors import CfduckError
from cfduck.load.layout import HEAD_LINES
from cfduck.load.table import MOST_COLUMNS, Table
from cfduck.load.text import BLOCK, Text
from cfduck.load.wording import shown
from cfduck.runtime.engine import Engine
from cfduck.runtime.statements import statement

# An object on the first or second line, so that a stray first line is reported as such.
OPENING = re.compile(rb'(.*\n)?\s*(\[\s*)?\{\s*("[^"]*"\s*:|\})')


@dataclass
class JsonLines(Table):
    lines: int = 0

    def holds_lists(self, role: str) -> bool:
        rows = (row for _, _, row in islice(self._objects(), HEAD_LINES) if row)
        return any(isinstance(row.get(self.column(role)), list) for row in rows)

    def blank_lines(self, engine: Engine, rows: int) -> int:
        if self.lines == rows:
            return 0
        with self.parameters["file"].open("rb") as file:
            return sum(map(bytes.isspace, file))

    def locate(self, engine: Engine, role: str, value: str) -> str:
        for number, _, row in self._objects():
            if row and str(row.get(self.column(role))).strip() == value.strip():
                return f"{self.label}, line {number}"
        return super().locate(engine, role, value)

    def explain(self, error: Exception) -> None:
        for number, line, row in self._objects():
            if row is None:
                raise CfduckError(
                    f"{self.label}, line {number}: {shown(line)} is not one JSON object. Mend or remove the line."
                )

    def _objects(self) -> Iterator[tuple[int, str, dict[str, Any] | None]]:
        with self.parameters["file"].open(encoding="utf-8") as file:
            for number, line in enumerate(map(str.strip, file), 1):
                try:
                    row = json.loads(line or "{}", parse_int=str, parse_float=str)
                except (ValueError, RecursionError):
                    row = None
                yield number, line, row if isinstance(row, dict) else None


def holds_json(text: Text) -> bool:
    with text.path.open("rb") as file:
        return OPENING.match(file.read(BLOCK)) is not None


def open_json(engine: Engine, text: Text, label: str) -> JsonLines:
    parameters: dict[str, Any] = {"file": text.path, "path": glob.escape(str(text.path.absolute()))}
    table = JsonLines(label, [], statement("load/json_cells"), parameters, lines=text.lines)
    with table.scanning():
        table.header = [row["key"] for row in engine.rows("load/json_keys", most=MOST_COLUMNS + 1, **parameters)]
    if not 0 < len(table.header) <= MOST_COLUMNS:
        raise CfduckError(f"{label} must have from 1 to {MOST_COLUMNS:,} keys. Give one object a row.")
    parameters["columns"] = dict.fromkeys(table.header, "VARCHAR")
    return table
