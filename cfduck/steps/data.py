"""Throwaway: the old loader behind the new contract."""

from dataclasses import dataclass
from typing import Any

from cfduck.errors import CfduckError
from cfduck.load import Loaded, keep_interactions, load
from cfduck.notes import Note
from cfduck.runtime.composer import Table
from cfduck.runtime.scope import Scope


@dataclass
class Data:
    """`everything` is a child of the root scope that has selected_events = all_events, and their interactions."""

    loaded: Loaded
    everything: Scope
    summary: dict[str, Any]


def take_in(space, job, target) -> Data:
    engine, root = space.engine, space.scope
    if job.command in ("update", "rerun"):
        raise CfduckError("Not wired yet.")
    if job.log is None:
        from cfduck.study.generator import generate

        loaded = generate(engine, job.world.subscribers, job.world.seed)
        engine.execute(
            "CREATE TABLE raw_events AS SELECT user_index, item_key, first_time AS time, rating, weight, FALSE is_test FROM interactions"
        )
    else:
        loaded = load(engine, job.log, job.reading, scratch=space.spill)
    positional = loaded.columns.get("time") == "position"
    root.new_table("x")
    engine.execute(
        "CREATE TABLE log.users AS SELECT *, NULL::VARCHAR AS segment FROM main.users; CREATE TABLE log.items AS FROM main.items"
    )
    constants = {
        "order_key": "NULL::INTEGER",
        "quantity": "NULL::DOUBLE",
        "value": "NULL::DOUBLE",
        "count": "1",
        "is_choice": "TRUE",
    }
    has_time = loaded.has_time and not positional
    constants |= {} if has_time else {"time": "NULL::TIMESTAMP"}
    constants |= {} if positional else {"position": "NULL::DOUBLE"}
    constants |= {} if loaded.has_rating else {"rating": "NULL::DOUBLE"}
    gone = ", ".join(c for c in ("time", "position", "rating") if c in constants)
    engine.execute(
        f"CREATE TABLE log.events AS SELECT * EXCLUDE ({gone}) FROM (SELECT *, epoch(time) AS position FROM raw_events); DROP TABLE raw_events"
    )
    root.bind(
        users=Table("log", "users"),
        items=Table("log", "items"),
        events=Table("log", "events", tuple(constants.items())),
    )
    root.set(
        has_time=has_time,
        has_position=positional,
        has_rating=loaded.has_rating,
        has_order=False,
        has_value=False,
        has_count=False,
        has_segment=False,
    )
    everything = root.child("final").bind(selected_events="all_events")
    keep_interactions(everything)
    space.notes += map(Note, loaded.notes)
    return Data(loaded, everything, everything.row("summary"))
