"""Decides which column plays which role, by its name and, where that leaves a choice, by its first values."""

import re
from collections.abc import Sequence
from dataclasses import replace

from cfduck.errors import CfduckError
from cfduck.load.precedent import Precedent
from cfduck.load.roles import NUMBERS, Role, key, kind
from cfduck.load.table import Table
from cfduck.text import listed, shown

# Logs that are read together must all have these, or none.
ESSENTIAL = ("time", "rating", "quantity")
# These may share their column with another role.
SHARING = ("name", "category", "segment", "order")
CLOCKS = ("time", "timeofday", "clock", "clocktime", "uhrzeit", "zeit", "heure", "hora")
CLOCK = re.compile(r"\d\d?:\d\d(:\d\d([.,]\d+)?)?(\s*[ap]\.?m\.?)?", re.IGNORECASE)
WHOLE_DAY = re.compile(r"\d{8}|[^:]*[^\d:.,][^:]*|.*[ T]00:00:00(\+00)?")
# Too small for a date or for seconds since 1970: a duration or a step.
SMALL_NUMBER = re.compile(r"-?\d{1,7}([.,]\d+)?")
SPREADSHEET_DAY = re.compile(r"[2-7]\d{4}([.,]\d+)?")
NUMBER = re.compile(r"([A-Z]{3})?\W*\d[\d\W]*([eE][+-]?\d+|[A-Z]{3})?")
YES_OR_NO = re.compile(r"[01]([.,]0)?|x|true|false|yes|no", re.IGNORECASE)


def agree(logs: Sequence[Table], roles: Sequence[Role], precedent: Precedent) -> None:
    """Choose every log's columns. The stored ones lead, or else the first file's that the others can follow."""
    if precedent.columns:
        for log in logs:
            follow(log, roles, precedent, "the database")
        return
    refusals = []
    leaders: dict[tuple[str, ...], Table] = {}
    for log in logs:
        leaders.setdefault(tuple(log.columns), log)
    for leader in leaders.values():
        choose(leader, roles)
        led = replace(precedent, columns=columns_of(leader), header=leader.columns)
        try:
            for log in logs:
                if log is not leader:
                    follow(log, roles, led, leader.label)
        except CfduckError as refusal:
            refusals.append(refusal)
        else:
            precedent.columns, precedent.header = led.columns, led.header
            return
    raise refusals[0]


def columns_of(table: Table) -> dict[str, str]:
    return {role: table.column(role) for role in table.places}


def follow(log: Table, roles: Sequence[Role], led: Precedent, leader: str) -> None:
    choose(log, roles, led)
    for role in roles:
        has, led_has = role.name in log.places, role.name in led.columns
        if role.name in ESSENTIAL and led_has and not has:
            raise CfduckError(
                f"{log.label} has no {role.name} column, but {leader} has {shown(led.columns[role.name])}. "
                f"Name it with {role.flag}, or fit all the logs with {role.flag} none."
            )
        if role.name in ESSENTIAL and has and not led_has:
            raise CfduckError(f"{log.label} has a {role.name} column but {leader} has none. Use {role.flag} none.")
        if role.name in ("user", "item") and role.given is None:
            own, theirs = log.column(role.name), led.columns[role.name]
            kinds = {kind(own), kind(theirs)}
            if kinds == {"ids", "names"} or ("orders" in kinds and len(kinds) > 1):
                raise CfduckError(
                    f"{log.label} has the {role.name} in {shown(own)}, but {leader} in {shown(theirs)}. "
                    f"If they hold the same ids, name the column with {role.flag}."
                )


def choose(table: Table, roles: Sequence[Role], led: Precedent | None = None) -> None:
    """Set the place of each role's column. Named and settled columns are set aside before any is recognised."""
    settled = led.columns if led else {}
    keys = set(map(key, table.columns))
    passed_over = set(map(key, led.header)) if led else set()
    named = [
        replace(role, given=settled[role.name])
        if role.given is None and role.name in settled and key(settled[role.name]) in keys
        else role
        for role in roles
    ]
    chosen: dict[str, int] = {}
    for role in sorted(named, key=lambda role: role.given is None):
        places = _candidates(table, role, chosen, passed_over)
        if len(places) == 1:
            _check_free(table, role, places[0], chosen)
            chosen[role.name] = places[0]
        elif places and not role.is_extra:
            raise _doubt(table, role, places)
        elif not places and (role.required or (role.given and not role.is_off and not role.may_lack)):
            raise _lack(table, role)
    table.places = {role.name: chosen[role.name] for role in roles if role.name in chosen}
    # Format 1 dropped the time of day, and its rows must still be known when they come again.
    is_migrated = bool(led and led.migrated_sizes is not None)
    if "time" in chosen and not is_migrated and (clocks := _clocks(table, settled.get("clock"))):
        table.places["clock"] = clocks[0]
    check_ids(table)


def _candidates(table: Table, role: Role, chosen: dict[str, int], passed_over: set[str]) -> list[int]:
    groups = role.groups(table.columns)
    if role.given is not None:
        return next(iter(groups), [])
    # A log's orders may be its users, and their numbers its positions.
    sharers = {"order": "user", "position": "order"}
    taken = {place for other, place in chosen.items() if other != sharers.get(role.name)}
    free = [
        [place for place in group if place not in taken and key(table.columns[place]) not in passed_over]
        for group in groups
    ]
    own = len(table.header)
    groups = [[place for place in group if (place < own) == is_own] for is_own in (True, False) for group in free]
    if role.is_extra and role.name in NUMBERS:
        groups = [[place for place in group if _is_plausible(table, role.name, place, chosen)] for group in groups]
    groups = list(filter(None, groups))
    if sum(map(len, groups)) > 1:
        for group in groups:
            if fitting := [place for place in group if _is_usable(table, role.name, place)]:
                return _finest(table, fitting) if role.name == "time" else fitting
    return next(iter(groups), [])


def _finest(table: Table, places: list[int]) -> list[int]:
    """Of two times such as event_date and event_timestamp, the second."""
    names = {place: key(table.columns[place]) for place in places}
    days = {re.sub("(timestamp|datetime|time|ts)$", "date", name) for name in names.values() if name[-4:] != "date"}
    return [place for place in places if names[place] not in days or names[place][-4:] != "date"]


def _is_plausible(table: Table, role: str, place: int, chosen: dict[str, int]) -> bool:
    """Whether a column with a usual name can be that number. Such names have other meanings too."""
    if role == "position" and "time" in chosen and not table.is_empty(chosen["time"]):
        return False
    # In a shop's export a weight is in grams.
    if key(table.columns[place]) == "weight" and chosen.keys() & {"quantity", "order", "value"}:
        return False
    # The price of an item that was only viewed is no revenue.
    if role == "value" and "event" in chosen and "price" in key(table.columns[place]):
        return False
    values = table.values(place)
    return 2 * sum(bool(NUMBER.fullmatch(text)) for text in values) >= len(values)


def _is_usable(table: Table, role: str, place: int) -> bool:
    return not table.is_empty(place) and (role != "time" or holds_dates(table.values(place)))


def holds_dates(values: Sequence[str]) -> bool:
    if all(map(SPREADSHEET_DAY.fullmatch, values)):
        return True
    return not all(SMALL_NUMBER.fullmatch(text) or CLOCK.fullmatch(text) for text in values)


def _clocks(table: Table, settled: str | None) -> list[int]:
    """The columns that give the time of day, where the time column has only the day."""
    day = key(table.column("time"))
    names = {*CLOCKS, day.replace("date", "time"), day.replace("day", "time"), key(settled or "time")}
    places = [place for place, column in enumerate(table.columns) if key(column) in names]
    return [
        place
        for place in places
        if place not in table.places.values()
        and (hours := [int(text.partition(":")[0]) for text in table.values(place) if CLOCK.fullmatch(text)])
        and max(hours) < 24
        and all(map(WHOLE_DAY.fullmatch, table.values(table.places["time"])))
    ]


def _lack(table: Table, role: Role) -> CfduckError:
    way_out = f"Choose with {role.flag} from: {listed(table.columns)}" + ("." if role.required else "; or give none.")
    if role.given is not None:
        return CfduckError(f"{table.label} has no column {shown(role.given)}. {way_out}")
    if hint := table.hint():
        way_out = hint
    elif role.flag in ("--user", "--item") and _looks_wide(table):
        way_out += " If it is a wide table, with a column for each item, give --layout wide."
    elif role.flag == "--user" and table.has_header_line:
        way_out += " If those are not names but data, give --no-header."
    return CfduckError(f"{table.label} has no {role.name} column with a usual name. {way_out}")


def _looks_wide(table: Table) -> bool:
    marks = [text for place in range(1, len(table.header)) for text in table.values(place)]
    return len(table.header) > 2 and all(NUMBER.fullmatch(mark) or YES_OR_NO.fullmatch(mark) for mark in marks)


def _doubt(table: Table, role: Role, places: list[int]) -> CfduckError:
    names = [table.columns[place] for place in places]
    way_out = f"Choose with {role.flag}" + ("" if role.required else f", or give {role.flag} none")
    if len(set(names)) == 1:
        way_out = "Rename one of them"
    return CfduckError(f"{table.label} has several columns that could be the {role.name}: {listed(names)}. {way_out}.")


def _check_free(table: Table, role: Role, place: int, chosen: dict[str, int]) -> None:
    for other in [other for other, taken in chosen.items() if taken == place]:
        if role.name not in SHARING and other not in SHARING:
            raise CfduckError(
                f"{table.label}: the column {shown(table.columns[place])} cannot be both the {other} and the "
                f"{role.name}. Change {role.flag}."
            )


def check_ids(table: Table) -> None:
    for side in table.places.keys() & {"user", "item"}:
        column = shown(table.column(side))
        if table.holds_lists(side):
            raise CfduckError(f"{table.label} has lists in the column {column}. Give one id a row.")
        if number := table.inexact.get(table.places[side]):
            raise CfduckError(
                f"{table.label}: the id {number} in column {column} is too large to be an exact float, so several "
                f"{side}s may share it. Export that column as text."
            )
