"""Settles the times and ratings whose meaning depends on the rest of their column, and refuses bad values."""

from typing import Any

from cfduck.config.reading import Reading
from cfduck.errors import CfduckError
from cfduck.load.relations import Constants, Relations, over
from cfduck.load.table import Table
from cfduck.load.wording import listed, shown
from cfduck.runtime.engine import Engine
from cfduck.runtime.statements import statement

DATE_ORDERS = ("dmy", "mdy", "ymd")
DECIMAL_MARKS = ("point", "comma")


def settle_values(
    relations: Relations, tables: list[Table], reading: Reading, roles: set[str], constants: Constants
) -> tuple[str, dict[str, str]]:
    """The relation that holds the staged rows with every value read, and the options that the values settled."""
    engine = relations.engine
    if not roles & {"time", "rating", "quantity", "event"}:
        return "staged_rows", {}
    unread = engine.row("load/unread_values")
    if unread["events"]:
        raise CfduckError(
            f"{tables[unread['event_part']].label} has event types with no weight: "
            f"{listed(unread['events'])}. Add them to --event-weights; a weight of 0 leaves a type out."
        )
    if unread["quantity"]:
        raise _refusal(engine, tables, "quantity", unread["quantity"], "is not a number", _mend("quantity"))
    if not (unread["times"] or unread["ratings"]):
        return "staged_rows", {}
    relations.table("load/time_readings", year_first=reading.date_order == "ymd")
    semicolons = any(table.parameters.get("delimiter") == ";" for table in tables)
    relations.table("load/rating_readings", comma_likely=semicolons or reading.decimal == "comma")
    orders = _fitting(engine, tables, "time", DATE_ORDERS, reading.date_order, "--date-order")
    marks = _fitting(engine, tables, "rating", DECIMAL_MARKS, reading.decimal, "--decimal")
    order, mark = DATE_ORDERS.index(orders[0]) + 1, DECIMAL_MARKS.index(marks[0]) + 1
    relations.narrow("reread_rows", statement("load/reread_rows"), constants, date_order=order, decimal_mark=mark)
    relations.drop("staged_rows", "time_readings", "rating_readings")
    fitting = {"date_order": orders, "decimal": marks}
    return "reread_rows", {option: ways[0] for option, ways in fitting.items() if len(ways) == 1}


def _fitting(
    engine: Engine, tables: list[Table], role: str, ways: tuple[str, ...], given: str | None, flag: str
) -> list[str]:
    """Those of `ways` that read the whole column. They all read it alike."""
    text = over("load/reading_faults", readings=f"SELECT * FROM {role}_readings")
    faults = {ways[row["way"] - 1]: row for row in engine.execute(text)}
    if not faults:
        return list(ways)
    allowed = [given] if given else ways
    fitting = [way for way in allowed if not faults[way]["failures"]]
    if not fitting:
        closest = min(allowed, key=lambda way: faults[way]["failures"])
        example = faults[closest]["failure"]
        if not example["readable"]:
            raise _refusal(engine, tables, role, example, f"is not a {role} that cfduck reads", _mend(role))
        basis = f"{flag} {given}" if given else f"the rest of the column ({closest})"
        raise _refusal(engine, tables, role, example, f"does not fit {basis}", f"Mend it, or check {flag}")
    if len({faults[way]["digest"] for way in fitting}) > 1:
        choices = " or ".join(f"{flag} {way}" for way in fitting)
        example = faults[fitting[0]]["doubt"]
        raise _refusal(engine, tables, role, example, "can be read in more than one way", f"Give {choices}")
    return fitting


def _mend(role: str) -> str:
    return f"Mend it, or choose another column or none with --{role}"


def _refusal(
    engine: Engine, tables: list[Table], role: str, example: dict[str, Any], fault: str, way_out: str
) -> CfduckError:
    table, value = tables[example["part"]], example["text"]
    with table.scanning():
        where = table.locate(engine, role, value)
    return CfduckError(f"{where}: {shown(value)} in column {shown(table.column(role))} {fault}. {way_out}.")
