"""Notes on inputs that are readable, but probably not what the analyst meant."""

import re
from collections.abc import Collection, Iterator

from cfduck.config.reading import Reading
from cfduck.load.collapse import grouping_in_arrays
from cfduck.load.columns import EVENT, key
from cfduck.load.table import Table
from cfduck.load.wording import listed, shown
from cfduck.runtime.engine import Engine

TIME_LIKE = re.compile(r"date|time|datum|zeit|fecha|jour|[_ ](at|dt|ts)$|^(dt|day|week|month|year)", re.IGNORECASE)
# A user stands for a crowd when they have this share of the rows, and this many times the average user's.
CROWD_SHARE = 0.05
CROWD_FACTOR = 30


def unused_columns(log: Table, reading: Reading) -> Iterator[str]:
    times = [column for column in log.spare if TIME_LIKE.search(column)]
    if times and "time" not in log.places and not reading.time:
        yield (
            f"No column was taken as the time. If {listed(times)} says when an item was chosen, name it with --time: "
            "without times, rows are held out at random, which overstates the gain. Otherwise give --time none."
        )
    events = [column for column in log.spare if any(key(column) in names for names in EVENT)]
    if events and not (reading.event or reading.event_weights):
        yield (
            f"Every row counts as a choice, whatever its {shown(events[0])}. "
            "To weigh the types or leave some out, give --event-weights."
        )


def odd_ids(engine: Engine, retyped: Collection[str]) -> Iterator[str]:
    """`retyped` are the sides whose stored ids were numbers, if this is an update."""
    with grouping_in_arrays(engine):
        found = engine.row("load/odd_ids", share=CROWD_SHARE, factor=CROWD_FACTOR)
    if crowd := found["crowd"]:
        yield (
            f"{crowd['share']:.0%} of the rows belong to the user {shown(crowd['id'])}. "
            "If that id stands for guests or staff, leave it out with --skip-users."
        )
    for side in "user", "item":
        if found[f"rounded_{side}s"]:
            yield (
                f"{found[f'rounded_{side}s']:,} of the {side} ids look like numbers that a spreadsheet has rounded, "
                f"in the manner of 1.23457E+12, so several {side}s may share one. Export that column as text."
            )
        if side in retyped and engine.columns(f"{side}s")[f"{side}_id"] == "VARCHAR":
            yield f"The new rows have {side} ids that are not plain numbers, so {side}_id is now VARCHAR, not BIGINT."
    if found["unlisted_items"]:
        yield (
            f"The catalogue lacks {found['unlisted_items']:,} of the log's items, such as "
            f"{shown(found['unlisted_item'])}. They can still be recommended."
        )
