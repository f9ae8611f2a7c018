"""Reads every input once, into `kept_rows` and `catalogue_rows`, and accounts for the other rows."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from cfduck.errors import CfduckError
from cfduck.load.reading import Reading
from cfduck.load.relations import Relations
from cfduck.load.table import Table
from cfduck.load.values import settle_values
from cfduck.statements import statement

BLANK = "blank line"
TITLE = "title or header line"
SKIPPED = "already in the database"
# By the codes of sql/load/staged_rows.sql; 0 is a row that is kept.
REASONS = ("", BLANK, TITLE, "no user", "no item", "quantity of zero or less", "event weight of zero")
# What each optional role fills, and the constants that stand in for it.
OPTIONAL = {
    "time": {"time": "NULL::TIMESTAMP", "time_text": "NULL::VARCHAR"},
    "rating": {"rating": "NULL::DOUBLE", "rating_text": "NULL::VARCHAR"},
    "quantity": {"quantity_text": "NULL::VARCHAR"},
    "event": {"weight": "1::DECIMAL(18, 6)", "event_text": "NULL::VARCHAR"},
    "name": {"name": "NULL::VARCHAR"},
    "category": {"category": "NULL::VARCHAR"},
}


@dataclass
class Staged:
    """Files are numbered as parts: the logs first, then the test files."""

    log_parts: int
    roles: set[str]
    rows_read: int = 0
    kept: Counter[str] = field(default_factory=Counter)
    left_out: Counter[tuple[str, str]] = field(default_factory=Counter)
    fingerprints: list[str] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)


def stage_logs(
    relations: Relations, logs: list[Table], tests: list[Table], reading: Reading, skip: Collection[str]
) -> Staged:
    engine, tables = relations.engine, [*logs, *tests]
    staged = Staged(len(logs), {role for table in tables for role in table.places})
    if not reading.event_weights:
        staged.roles.discard("event")
    constants = {
        column: value
        for role in OPTIONAL
        if role not in staged.roles
        for column, value in OPTIONAL[role].items()
    }
    for part, table in enumerate(tables):
        source = "log" if part < len(logs) else "test"
        with table.scanning():
            rows = relations.narrow(
                "staged_rows",
                table.query("load/staged_rows"),
                constants,
                part=part,
                user_header=table.column("user"),
                item_header=table.column("item"),
                events=[event for event, _ in reading.event_weights],
                weights=[weight for _, weight in reading.event_weights],
                weighted=bool(reading.event_weights),
                typed=bool(table.types),
                **table.parameters,
            )
            staged.left_out[source, BLANK] += table.blank_lines(engine, rows)
        staged.left_out[source, TITLE] += table.title_lines
    settled = settle_values(relations, tables, reading, staged.roles, constants)
    relations.view("settled_rows", f"SELECT * FROM {settled}")
    _tally(relations, staged, skip)
    relations.table("load/skipped_parts", skipped=staged.skipped)
    relations.view("kept_rows", statement("load/new_rows" if staged.skipped else "load/kept_rows"))
    return staged


def _tally(relations: Relations, staged: Staged, skip: Collection[str]) -> None:
    staged.fingerprints = ["0-0"] * staged.log_parts
    for group in relations.engine.rows("load/row_tally"):
        part, rows, reason = group["part"], group["rows"], REASONS[group["reason"]]
        source = "log" if part < staged.log_parts else "test"
        if source == "log" and not reason:
            staged.fingerprints[part] = f"{rows}-{group['digest']:x}"
            if staged.fingerprints[part] in skip:
                staged.skipped.append(part)
                reason = SKIPPED
        if reason not in (BLANK, TITLE):
            staged.rows_read += rows
        if reason:
            staged.left_out[source, reason] += rows
        else:
            staged.kept[source] += rows


def stage_catalogue(relations: Relations, tables: list[Table]) -> Counter[tuple[str, str]]:
    engine, left_out = relations.engine, Counter[tuple[str, str]]()
    if not tables:
        relations.file_view("load/no_catalogue")
        relations.view("catalogue_rows", "SELECT * FROM no_catalogue")
        return left_out
    offset = 0
    for table in tables:
        with table.scanning():
            rows = relations.narrow(
                "catalogue_rows",
                table.query("load/catalogue_rows"),
                {},
                rows_before=offset,
                item_header=table.column("item"),
                typed=bool(table.types),
                **table.parameters,
            )
            left_out["catalogue", BLANK] += table.blank_lines(engine, rows)
        left_out["catalogue", TITLE] += table.title_lines
        offset += rows
    tally = {REASONS[group["reason"]]: group["rows"] for group in engine.rows("load/catalogue_tally")}
    if not tally.pop("", 0):
        raise CfduckError(
            f"The catalogue {tables[0].label} has no item ids. Name their column with --items-id."
        )
    left_out.update({("catalogue", reason): rows for reason, rows in tally.items()})
    return left_out
