"""JSON: one object a line, or one array of objects. Their keys are the columns."""

import glob
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from cfduck.errors import CfduckError
from cfduck.load.table import MOST_COLUMNS, Table
from cfduck.load.text import BLOCK, Text
from cfduck.runtime.scope import Scope
from cfduck.text import shown

# An object on the first or second line, so that a stray first line is reported as such.
OPENING = re.compile(rb'(?:.*\n)??\s*(\[\s*)?\{\s*(?:"[^"]*"\s*:|\})')


@dataclass(kw_only=True)
class JsonLines(Table):
    text: Text
    is_array: bool

    @property
    def path(self) -> str:
        return glob.escape(str(self.text.path.absolute()))

    def cells(self, places: Mapping[str, int] | None = None) -> str:
        wanted = [place for place in range(len(self.header)) if places is None or place in places.values()] or [0]
        pointers = ["/" + self.header[place].replace("~", "~0").replace("/", "~1") for place in wanted]
        cells = ", ".join(f"texts[{nth}] AS cell_{place}" for nth, place in enumerate(wanted, 1))
        ids = {
            f"{side}_place": wanted.index(self.places[side]) + 1 if self.places.get(side) in wanted else 0
            for side in ("user", "item")
        }
        return f"SELECT {cells} FROM (\n{self.scope.sql('json_values', path=self.path, pointers=pointers, **ids)}\n)"

    def holds_lists(self, role: str) -> bool:
        return any(isinstance(_parsed(text), list) for text in self.values(self.places[role]))

    def blank_lines(self, rows: int) -> int:
        if self.text.lines == rows:
            return 0
        with self.text.path.open("rb") as file:
            return sum(map(bytes.isspace, file))

    def where(self, row: int) -> str:
        for number, _ in () if self.is_array else islice(self._lines(), row - 1, row):
            return f"line {number}"
        return super().where(row)

    def explain(self) -> None:
        for number, line in () if self.is_array else self._lines():
            if not isinstance(_parsed(line), dict):
                raise CfduckError(
                    f"{self.label}, line {number}: {shown(line)} is not one JSON object. Mend or remove the line."
                )

    def _lines(self) -> Iterator[tuple[int, str]]:
        with self.text.path.open(encoding="utf-8") as file:
            yield from ((number, line) for number, line in enumerate(map(str.strip, file), 1) if line)


def _parsed(text: str) -> object:
    try:
        return json.loads(text, parse_int=str)
    except (ValueError, RecursionError):
        return None


def open_json(scope: Scope, text: Text, label: str) -> JsonLines | None:
    """The table, if the text is JSON."""
    with text.path.open("rb") as file:
        opening = OPENING.match(file.read(BLOCK))
    if not opening:
        return None
    table = JsonLines(scope, label, [], "", text=text, is_array=bool(opening[1]))
    with table.scanning():
        table.header = [row["key"] for row in scope.rows("json_columns", path=table.path, most_keys=MOST_COLUMNS + 1)]
    if not 0 < len(table.header) <= MOST_COLUMNS:
        raise CfduckError(f"{label} must have from 1 to {MOST_COLUMNS:,} keys. Give one object a row.")
    return table
