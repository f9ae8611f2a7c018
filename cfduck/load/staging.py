"""Reads the inputs into `written_rows` and `written_catalogue`, and accounts for the rows that are not kept."""

from collections import Counter
from dataclasses import dataclass, field, replace

from cfduck.config.reading import Reading
from cfduck.errors import CfduckError
from cfduck.load.roles import NUMBERS, is_unit_price, kind, log_roles
from cfduck.load.table import Table
from cfduck.runtime import composer
from cfduck.runtime.engine import Row
from cfduck.runtime.scope import Scope
from cfduck.text import listed, shown

BLANK = "blank line"
TITLE = "title or header line"
# By the codes of log_rows.sql, judged_rows.sql and judged_catalogue.sql; 0 is a row that is kept.
REASONS = (
    *("", BLANK, TITLE, "no user", "no item", "quantity of zero", "event weight of zero", "count of zero"),
    *("skipped user", "skipped item", "repeated item"),
)
NEGATIVE_TYPES = [
    *("dislike", "disliked", "unlike", "thumbsdown", "thumbdown", "downvote", "notinterested", "hide", "block"),
    *("removefromcart", "removedfromcart", "removefrombasket", "removefromwishlist", "cartremove", "removecart"),
    *("unfavorite", "unfavourite", "unfollow", "unsubscribe", "return", "returned", "refund", "refunded"),
    *("cancel", "cancelled", "canceled"),
]
NO_TEXT = "NULL::VARCHAR"
# The staged columns that each optional role fills, and the constants that stand in for them.
OPTIONAL = {
    "time": {"time": "NULL::TIMESTAMP", "time_text": NO_TEXT},
    **{role: {role: "NULL::DOUBLE", f"{role}_text": NO_TEXT} for role in NUMBERS},
    "order": {"order_id": NO_TEXT},
    "event": {"event": NO_TEXT, "weight": "1::DOUBLE"},
    **{role: {role: NO_TEXT} for role in ("segment", "name", "category")},
}


@dataclass
class Inputs:
    """The opened inputs. The logs, then the test files, are numbered as parts from `first_part`."""

    logs: list[Table]
    tests: list[Table]
    catalogues: list[Table]
    first_part: int
    left_out: Counter[tuple[str, str]] = field(default_factory=Counter)

    @property
    def parts(self) -> dict[int, Table]:
        return dict(enumerate([*self.logs, *self.tests], self.first_part))

    @property
    def first_test_part(self) -> int:
        return self.first_part + len(self.logs)

    @property
    def roles(self) -> set[str]:
        return {role for table in self.parts.values() for role in table.places}

    def source(self, part: int) -> str:
        return "log" if part < self.first_test_part else "test"


def stage(scope: Scope, inputs: Inputs, reading: Reading) -> None:
    weights, parts = dict(reading.event_weights), inputs.parts
    scope.set(
        event_types=list(weights),
        event_weights=list(weights.values()),
        negative_types=NEGATIVE_TYPES,
        unrated=reading.unrated,
        first_part=inputs.first_part,
        first_test_part=inputs.first_test_part,
        has_prices=["value" in log.places and is_unit_price(log.column("value")) for log in parts.values()],
    )
    constants = {name: sql for role in OPTIONAL.keys() - inputs.roles for name, sql in OPTIONAL[role].items()}
    if len(parts) == 1:
        constants["part"] = str(inputs.first_part)
    # A rerun has no log, and most commands have no catalogue, but their tables must be there.
    nothing = Table(scope, "", ["cell"], "SELECT NULL WHERE FALSE", ["INTEGER"])
    rows = scope.new_table("written_rows", dict(sorted(constants.items())))
    for part, table in (parts or {inputs.first_part: nothing}).items():
        # A test file need not have the event types that the log has.
        unweighed: Row = {} if "event" in table.places else {"event_types": [], "event_weights": []}
        _add(inputs, table, inputs.source(part), "log_rows", rows, part == inputs.first_part, part=part, **unweighed)
    catalogue, listed_rows = scope.new_table("written_catalogue"), 0
    for nth, table in enumerate(inputs.catalogues or [nothing]):
        listed_rows += _add(inputs, table, "catalogue", "catalogue_rows", catalogue, not nth, rows_before=listed_rows)
    numbered = replace(rows, constants=(*rows.constants, ("row_id", "rowid")))
    scope.bind(written_rows=numbered, written_catalogue=catalogue)


def _add(
    inputs: Inputs, table: Table, source: str, name: str, into: composer.Table, is_first: bool, /, **parameters: object
) -> int:
    """Add an input's rows, and count the lines that are no rows. Returns the number of rows."""
    with table.reading() as scope:
        rows = scope.write(into, scope.sql(name, **parameters), is_new=is_first)
        inputs.left_out[source, BLANK] += table.blank_lines(rows)
    inputs.left_out[source, TITLE] += table.title_lines
    return rows


def account(inputs: Inputs, tally: list[Row], catalogue_tally: list[Row]) -> tuple[int, int]:
    """Count the rows left out. Returns how many rows of the logs were read, and how many kept."""
    for group in [*tally, *catalogue_tally]:
        if group["reason"]:
            source = inputs.source(group["part"]) if "part" in group else "catalogue"
            inputs.left_out[source, REASONS[group["reason"]]] += group["rows"]
    if inputs.catalogues and all(group["reason"] for group in catalogue_tally):
        label = inputs.catalogues[0].label
        raise CfduckError(f"The catalogue {label} has no item ids. Name their column with --items-id.")
    read = sum(group["rows"] for group in tally if REASONS[group["reason"]] not in (BLANK, TITLE))
    return read, sum(group["rows"] for group in tally if not group["reason"])


def refuse_unusable(inputs: Inputs, tally: list[Row], reading: Reading, is_update: bool) -> None:
    """Stop where the rows left out say that a wrong column was taken."""
    for source, tables in ("log", inputs.logs), ("test", inputs.tests):
        rows: Counter[str] = Counter()
        for group in tally:
            if inputs.source(group["part"]) == source and REASONS[group["reason"]] not in (BLANK, TITLE):
                rows[REASONS[group["reason"]]] += group["rows"]
        if tables and source == "log":
            _refuse_mostly_blank(tables[0], rows, reading, is_update)
        if not tables or rows[""] or (is_update and not (rows["no user"] or rows["no item"])):
            continue
        label = tables[0].label + (" and the other files" if tables[1:] else "")
        reasons = ", ".join(f"{reason}: {number:,}" for reason, number in rows.items())
        way_out = f" ({reasons}). Check the columns taken, or name them with --user and --item."
        raise CfduckError(f"No usable rows in {label}" + (way_out if reasons else ". Give at least one row."))


def _refuse_mostly_blank(log: Table, rows: Counter[str], reading: Reading, is_update: bool) -> None:
    for role in [] if is_update else log_roles(reading)[:2]:
        if role.given is not None or 2 * rows[f"no {role.name}"] <= rows.total():
            continue
        own = log.places[role.name]
        places = [place for group in role.groups(log.columns) for place in group if place != own]
        fuller = [log.columns[place] for place in places if len(log.values(place)) > len(log.values(own))]
        if others := [column for column in fuller if kind(column) != "orders"]:
            raise CfduckError(
                f"{rows[f'no {role.name}']:,} of {rows.total():,} rows of {log.label} have nothing in "
                f"{shown(log.columns[own])}, and would be left out. Choose with {role.flag} from: {listed(others)}, "
                "or name that column to go on without them."
            )
