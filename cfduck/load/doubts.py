"""Notes on inputs that are readable, but probably not what the analyst meant."""

import re
from collections.abc import Collection, Iterator

from cfduck.config.reading import Reading
from cfduck.load.columns import holds_dates
from cfduck.load.events import grouping_in_arrays
from cfduck.load.ids import SIDES, id_type
from cfduck.load.roles import EVENT, key, kind
from cfduck.load.table import Table
from cfduck.notes import Note, UserId
from cfduck.runtime.scope import Scope
from cfduck.text import listed, shown

TIME_LIKE = re.compile(r"date|time|datum|zeit|fecha|jour|[_ ](at|dt|ts)$|^(dt|day|week|month|year)", re.IGNORECASE)
# A user stands for a crowd when they have this share of the rows, and this many times the average user's.
CROWD_SHARE = 0.05
CROWD_FACTOR = 30


def odd_columns(log: Table, reading: Reading) -> Iterator[Note]:
    if kind(log.column("user")) == "orders" and not (reading.user or reading.layout):
        yield Note(
            f"No column of users was found, so each order in {shown(log.column('user'))} is taken as a user. "
            "If there is one, name it with --user."
        )
    times = [column for column in log.spare if TIME_LIKE.search(column)]
    if times and not log.places.keys() & {"time", "position"} and not reading.time:
        yield Note(
            f"No column was taken as the time. If {listed(times)} says when an item was chosen, name it with --time: "
            "without times, rows are held out at random, which overstates the gain. Otherwise give --time none."
        )
    if "time" in log.places and not reading.time and not holds_dates(log.values(log.places["time"])):
        yield Note(
            f"{shown(log.column('time'))} holds small numbers, not dates, so it only puts the rows in order. "
            "If they are durations, give that column to --count, with --time none."
        )
    events = [column for column in log.columns if any(key(column) in names for names in EVENT)]
    if events and not (reading.event or reading.event_weights):
        but = ", but for types such as dislike and refund" if "event" in log.places else ""
        yield Note(
            f"Every row counts as a choice, whatever its {shown(events[0])}{but}. "
            "To weigh the types or leave some out, give --event-weights."
        )


def lacking_columns(logs: Collection[Table], columns: dict[str, str]) -> Iterator[Note]:
    for role in "order", "value", "count", "position", "event":
        if role in columns and (lacking := [log.label for log in logs if role not in log.places]):
            yield Note(f"{lacking[0]} has no column like {shown(columns[role])}, so its rows have no {role}.")


def odd_ids(scope: Scope, is_update: bool) -> Iterator[Note]:
    with grouping_in_arrays(scope.engine):
        found = scope.row("odd_ids", crowd_share=CROWD_SHARE, crowd_factor=CROWD_FACTOR)
    if crowd := found["crowd"]:
        yield Note(
            f"{crowd['share']:.0%} of the rows belong to ",
            UserId(crowd["id"]),
            ". If that id stands for guests or staff, leave it out with --skip-users.",
        )
    for side in SIDES:
        if found[f"rounded_{side}s"]:
            yield Note(
                f"{found[f'rounded_{side}s']:,} of the {side} ids look like numbers that a spreadsheet has rounded, "
                f"in the manner of 1.23457E+12, so several {side}s may share one. Export that column as text."
            )
        if is_update and id_type(scope, f"earlier_{side}s", side) != id_type(scope, f"{side}s", side):
            yield Note(
                f"The new rows have {side} ids that are not plain numbers, so {side}_id is now VARCHAR, not BIGINT."
            )
    if found["unlisted_items"]:
        yield Note(
            f"The catalogue lacks {found['unlisted_items']:,} of the log's items, such as "
            f"{shown(found['unlisted_item'])}. They can still be recommended."
        )
