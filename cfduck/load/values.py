"""Settles the times and numbers whose meaning depends on the rest of their input, and refuses bad values."""

from collections.abc import Iterator

from cfduck.config.reading import Reading
from cfduck.errors import CfduckError
from cfduck.load.ids import Tallies
from cfduck.load.precedent import Precedent
from cfduck.load.roles import NUMBERS
from cfduck.load.staging import Inputs
from cfduck.load.table import Table
from cfduck.notes import Note
from cfduck.runtime.engine import Row
from cfduck.runtime.scope import Scope
from cfduck.text import listed, shown

DATE_ORDERS = ("dmy", "mdy", "ymd")
DECIMAL_MARKS = ("point", "comma")


def settle_values(scope: Scope, inputs: Inputs, reading: Reading, precedent: Precedent, tallies: Tallies) -> list[Note]:
    """Bind `settled_rows`, and add to `precedent` what the values have shown."""
    _check_event_types(scope, inputs, reading, tallies)
    unread = {f"unread_{role}": tallies.any(f"has_unread_{role}") for role in ("time", *NUMBERS)}
    scope.set(year_first=reading.date_order == "ymd", date_order=1, **unread)
    faults = []
    if any(unread.values()):
        scope.keep("time_readings")
        scope.bind(unread_numbers="unread_log_numbers").keep("number_readings")
        faults = scope.rows("number_faults")
        orders = _fitting_orders(scope, inputs, reading.date_order)
        scope.set(date_order=DATE_ORDERS.index(orders[0]) + 1)
        if len(orders) == 1:
            precedent.options["date_order"] = orders[0]
    notes = list(_settle_marks(scope, inputs, reading, precedent, tallies, faults))
    scope.bind(settled_rows="reread_rows" if any(unread.values()) else "kept_rows")
    return notes


def _check_event_types(scope: Scope, inputs: Inputs, reading: Reading, tallies: Tallies) -> None:
    if tallies.any("has_unweighed_types"):
        types = scope.rows("unweighed_types")
        raise CfduckError(
            f"{inputs.parts[types[0]['part']].label} has event types with no weight: "
            f"{listed([row['event'] for row in types])}. Add them to --event-weights; a weight of 0 leaves a type out."
        )
    if reading.event_weights and (types := scope.rows("reweighed_types")):
        raise CfduckError(
            f"The stored rows count {listed([row['event'] for row in types])} as not liked. "
            "To give that type another weight, use cfduck fit on all the logs."
        )


def _fitting_orders(scope: Scope, inputs: Inputs, given: str | None) -> list[str]:
    """The orders of day, month and year that read the whole column. They all read it alike."""
    faults = {DATE_ORDERS[row["way"] - 1]: row for row in scope.rows("time_faults")}
    if not faults:
        return list(DATE_ORDERS)

    def refusal(example: Row, fault: str) -> CfduckError:
        return inputs.parts[example["part"]].refusal("time", example["text"], fault)

    allowed = [given] if given else DATE_ORDERS
    fitting = [way for way in allowed if not faults[way]["failures"]]
    if not fitting:
        closest = min(allowed, key=lambda way: faults[way]["failures"])
        example = faults[closest]["failure"]
        if not example["readable"]:
            raise refusal(example, f"is not a time that cfduck reads. {_mend('time')}")
        basis = f"--date-order {given}" if given else f"the rest of the column ({closest})"
        raise refusal(example, f"does not fit {basis}. Mend it, or check --date-order.")
    if len({faults[way]["checksum"] for way in fitting}) > 1:
        choices = " or ".join(f"--date-order {way}" for way in fitting)
        raise refusal(faults[fitting[0]]["doubt"], f"can be read in more than one way. Give {choices}.")
    return fitting


def _settle_marks(
    scope: Scope, inputs: Inputs, reading: Reading, precedent: Precedent, tallies: Tallies, faults: list[Row]
) -> Iterator[Note]:
    """Each input's decimal mark is the flag's, or the one that its own numbers show, or the other inputs'."""
    marks: dict[int, set[str]] = {part: set() for part in inputs.parts}
    for group in tallies.logs:
        if group["has_decimal_points"] and not group["reason"] and not inputs.parts[group["part"]].types:
            marks[group["part"]].add("point")
    for fault in faults:
        marks[fault["part"]] |= {mark for mark in DECIMAL_MARKS if fault[f"says_{mark}"]}
    precedent.decimal_marks = sorted(set(precedent.decimal_marks).union(*marks.values()))
    comma_parts = []
    for fault in faults:
        role, table = fault["role"], inputs.parts[fault["part"]]
        # These columns are taken unasked, so they must not stop a log.
        is_extra = role in ("value", "count", "position") and getattr(reading, role) is None
        if text := fault["unreadable"]:
            if not is_extra:
                raise table.refusal(role, text, f"is not a number. {_mend(role)}")
            yield Note(f"Texts such as {shown(text)} in {_column(table, role)} are no numbers, and count as missing.")
        if not (text := fault["doubtful"]):
            continue
        shown_marks = {reading.decimal} if reading.decimal else marks[fault["part"]] or set(precedent.decimal_marks)
        mark = "comma" if table.has_semicolons else "point"
        if len(shown_marks) == 1:
            (mark,) = shown_marks
        elif shown_marks or table.has_semicolons or "," in text:
            if role == "rating" or (role != "quantity" and not is_extra):
                raise table.refusal(role, text, "can be read in two ways. Give --decimal point or --decimal comma.")
            yield Note(f"{shown(text)} in {_column(table, role)} was read with a decimal {mark}. See --decimal.")
        if mark == "comma":
            comma_parts.append(fault["part"])
    scope.set(comma_parts=comma_parts)


def _column(table: Table, role: str) -> str:
    return f"the column {shown(table.column(role))} of {table.label}"


def _mend(role: str) -> str:
    return f"Mend it, or choose another column or none with --{role}."
