"""Reads the inputs into `kept_rows` and `catalogue_rows`, and accounts for the other rows."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

import duckdb

from cfduck.config.reading import Reading
from cfduck.errors import CfduckError
from cfduck.load.relations import Constants, Relations, stand_ins
from cfduck.load.table import Table
from cfduck.load.values import settle_values
from cfduck.runtime.statements import statement

SIDES = ("user", "item")
BLANK = "blank line"
TITLE = "title or header line"
SKIPPED = "already in the database"
# By the codes of sql/load/staged_rows.sql; 0 is a row that is kept.
REASONS = (
    *("", BLANK, TITLE, "no user", "no item", "quantity of zero or less", "event weight of zero"),
    *("skipped user", "skipped item"),
)
TEXT_IDS = re.compile(r"Invalid Input Error: (user|item) ids are text")
# What each optional role fills, and the constants that stand in for it.
OPTIONAL = {
    "time": {"time": "NULL::TIMESTAMP", "time_text": "NULL::VARCHAR"},
    "rating": {"rating": "NULL::DOUBLE", "rating_text": "NULL::VARCHAR"},
    "quantity": {"quantity_text": "NULL::VARCHAR"},
    "event": {"weight": "1::DECIMAL(18, 6)", "event_text": "NULL::VARCHAR"},
    "name": {"name": "NULL::VARCHAR"},
    "category": {"category": "NULL::VARCHAR"},
}

LeftOut = Counter[tuple[str, str]]


@dataclass
class Staged:
    """The inputs are numbered as parts: the logs first, then the test files."""

    log_parts: int
    roles: set[str]
    # The sides whose ids are staged as text, not as numbers.
    text_sides: set[str]
    rows_read: int = 0
    kept: Counter[str] = field(default_factory=Counter)
    left_out: LeftOut = field(default_factory=Counter)
    fingerprints: list[str] = field(default_factory=list)
    detected: dict[str, str] = field(default_factory=dict)

    def source(self, part: int) -> str:
        return "log" if part < self.log_parts else "test"

    def constants(self) -> Constants:
        constants = stand_ins(OPTIONAL, self.roles)
        for side in SIDES:
            as_text = side in self.text_sides
            constants |= {f"{side}_number": "NULL"} if as_text else {f"{side}_id": f"{side}_number"}
        return constants


class _TextIdsError(Exception):
    """Carries the side on which an id turned out not to be a number."""


def stage_logs(
    relations: Relations,
    logs: list[Table],
    tests: list[Table],
    reading: Reading,
    text_sides: set[str],
    skip: Collection[str],
) -> Staged:
    """Ids are staged as numbers, which halves the time and memory of the rest, until one is not a number."""
    tables = [*logs, *tests]
    staged = Staged(len(logs), {role for table in tables for role in table.places}, set(text_sides))
    if not reading.event_weights:
        staged.roles.discard("event")
    while True:
        try:
            staged.left_out = _stage_rows(relations, staged, tables, reading)
            break
        except _TextIdsError as found:
            staged.text_sides.add(str(found))
            relations.drop("staged_rows")
    settled, staged.detected = settle_values(relations, tables, reading, staged.roles, staged.constants())
    relations.view("settled_rows", f"SELECT * FROM {settled}")
    for part in _tally(relations, staged, skip):
        relations.engine.execute(f"DELETE FROM {settled}_stored WHERE part = $part", part=part)
    relations.view("kept_rows", statement("load/kept_rows"))
    return staged


def _stage_rows(relations: Relations, staged: Staged, tables: list[Table], reading: Reading) -> LeftOut:
    left_out, weights = LeftOut(), dict(reading.event_weights)
    for part, table in enumerate(tables):
        _scan(
            relations,
            table,
            "staged_rows",
            staged.constants(),
            staged.source(part),
            left_out,
            part=part,
            user_header=table.heading("user"),
            events=list(weights),
            weights=list(weights.values()),
            skip_users=_spellings(reading.skip_users),
            skip_items=_spellings(reading.skip_items),
        )
    return left_out


def _spellings(ids: Collection[str]) -> list[str]:
    """The ids, and the whole numbers among them as a spreadsheet writes them."""
    whole = [one for one in ids if one.removeprefix("-").isdecimal()]
    return [*ids, *(one + zeros for one in whole for zeros in (".0", ",0", ".00", ",00"))]


def _scan(
    relations: Relations,
    table: Table,
    view: str,
    constants: Constants,
    source: str,
    left_out: LeftOut,
    **parameters: Any,
) -> int:
    """Add an input's rows to `view`, and count the lines that are no rows. Returns the number of rows."""
    parameters |= table.parameters | {"item_header": table.heading("item"), "typed": bool(table.types)}
    with table.scanning():
        try:
            rows = relations.narrow(view, table.query(f"load/{view}"), constants, **parameters)
        except duckdb.InvalidInputException as error:
            found = TEXT_IDS.match(str(error))
            if found:
                raise _TextIdsError(found[1]) from None
            raise
        left_out[source, BLANK] += table.blank_lines(relations.engine, rows)
    left_out[source, TITLE] += table.title_lines
    return rows


def _tally(relations: Relations, staged: Staged, skip: Collection[str]) -> list[int]:
    """Count and fingerprint the staged rows. Returns the parts to skip."""
    skipped = []
    staged.fingerprints = ["0-0"] * staged.log_parts
    for group in relations.engine.rows("load/row_tally"):
        part, rows, reason = group["part"], group["rows"], REASONS[group["reason"]]
        source = staged.source(part)
        if source == "log" and not reason:
            staged.fingerprints[part] = f"{rows}-{group['digest']:x}"
            if staged.fingerprints[part] in skip:
                skipped.append(part)
                reason = SKIPPED
        if reason not in (BLANK, TITLE):
            staged.rows_read += rows
        if reason:
            staged.left_out[source, reason] += rows
        else:
            staged.kept[source] += rows
    return skipped


def stage_catalogue(relations: Relations, tables: list[Table], reading: Reading) -> LeftOut:
    left_out = LeftOut()
    if not tables:
        relations.view("catalogue_rows", statement("load/no_catalogue"))
        return left_out
    rows, skip = 0, _spellings(reading.skip_items)
    for table in tables:
        rows += _scan(relations, table, "catalogue_rows", {}, "catalogue", left_out, rows_before=rows, skip_items=skip)
    tally = {REASONS[row["reason"]]: row["rows"] for row in relations.engine.rows("load/catalogue_tally")}
    if not tally.pop("", 0):
        raise CfduckError(f"The catalogue {tables[0].label} has no item ids. Name their column with --items-id.")
    left_out.update({("catalogue", reason): rows for reason, rows in tally.items()})
    return left_out
