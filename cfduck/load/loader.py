"""Orders the steps of loading: open, stage, settle the values, number the ids, collapse."""

from collections.abc import Collection
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from cfduck.config.reading import Reading, Source, origins
from cfduck.errors import CfduckError
from cfduck.load.collapse import collapse, filled_roles, number_ids, view_earlier
from cfduck.load.columns import catalogue_roles, log_roles
from cfduck.load.doubts import odd_ids, unused_columns
from cfduck.load.formats import Opener, Wanted, name_of
from cfduck.load.relations import Relations
from cfduck.load.staging import BLANK, SIDES, SKIPPED, LeftOut, Staged, stage_catalogue, stage_logs
from cfduck.load.table import Table
from cfduck.runtime.engine import Engine

RESULTS = ("users", "items", "labels", "interactions", "known", "left_out")


@dataclass(frozen=True)
class Loaded:
    """What was read. `rows_read` counts the data rows of the log and test files: no titles or blank lines."""

    inputs: list[str]
    columns: dict[str, str]
    rows_read: int
    rows_kept: int
    has_time: bool
    has_rating: bool
    fingerprints: list[str]
    # Sentences for the user about what had to be guessed.
    notes: list[str] = field(default_factory=list)
    # The reading options that the values themselves settled.
    detected: dict[str, str] = field(default_factory=dict)


def load(
    engine: Engine,
    log: Source,
    reading: Reading,
    *,
    scratch: Path,
    cut: datetime | None = None,
    earlier: bool = False,
    skip: Collection[str] = (),
) -> Loaded:
    """Leave the relations named in RESULTS in `engine`.

    `known` holds what evaluation may learn from: no test rows and none from `cut` on. With `earlier`, the
    views `earlier_interactions`, `earlier_items` and `earlier_labels` are merged in. A log whose
    fingerprint is in `skip` adds nothing.
    """
    if cut and cut.tzinfo:
        cut = cut.astimezone(UTC).replace(tzinfo=None)
    relations = Relations(engine)
    with ExitStack() as cleanup:
        cleanup.callback(relations.drop_all)
        opener = Opener(engine, reading, scratch, cleanup)
        logs, tests, catalogues = _open(opener, log, reading)
        tables = [*logs, *tests, *catalogues]
        typed_text = {side for side in SIDES if any(table.holds_text(side) for table in tables)}
        earlier_text = view_earlier(relations, earlier)
        text_sides = typed_text | earlier_text | ({"item"} if catalogues else set())
        staged = stage_logs(relations, logs, tests, reading, text_sides, skip)
        staged.left_out += stage_catalogue(relations, catalogues, reading)
        _refuse_unusable(staged, logs, tests)
        number_ids(relations, staged, typed_text, earlier_text)
        collapse(relations, staged, cut)
        _keep_left_out(relations, staged.left_out)
        engine.execute(
            f"CREATE TABLE raw_events AS SELECT u.key user_index, i.key item_key, time, rating, weight, part >= {staged.log_parts} AS is_test FROM kept_rows JOIN user_keys u ON user_id = u.written JOIN item_keys i ON item_id = i.written"
        )
        relations.hand_on(*RESULTS)
    filled = filled_roles(engine, "interactions")
    numeric_before = set(SIDES) - earlier_text if earlier else set()
    columns = {role: logs[0].column(role) for role in logs[0].places}
    for catalogue in catalogues[:1]:
        columns |= {role: catalogue.column(role) for role in catalogue.places if role != "item"}
    return Loaded(
        inputs=[name_of(origin) for origin in origins(log)],
        columns=columns,
        rows_read=staged.rows_read,
        rows_kept=staged.kept.total(),
        has_time="time" in filled,
        has_rating="rating" in filled,
        fingerprints=staged.fingerprints,
        notes=[*opener.notes, *unused_columns(logs[0], reading), *odd_ids(engine, numeric_before)],
        detected=staged.detected,
    )


def _open(opener: Opener, log: Source, reading: Reading) -> tuple[list[Table], list[Table], list[Table]]:
    wanted = Wanted(log_roles(reading), reading.table, reading.sheet, no_header=reading.no_header)
    logs = [opener.open(origin, wanted) for origin in origins(log)]
    if not logs:
        raise CfduckError("No log was given. Give at least one file.")
    for role in ("time", "rating", "quantity"):
        having, lacking = ([table for table in logs if (role in table.places) == has] for has in (True, False))
        if having and lacking:
            raise CfduckError(
                f"{having[0].label} has a {role} column but {lacking[0].label} has none. "
                f"Give them the same columns, or use --{role} none."
            )
    # A test file needs only the ids, and has no use for a column that the log lacks.
    roles = [replace(role, may_lack=True) for role in wanted.roles if role.name in logs[0].places]
    wanted = replace(wanted, roles=roles)
    if reading.test_table:
        wanted = Wanted(roles, reading.test_table, reading.test_table, "--test-table", "--test-table")
    tests = [opener.open(origin, wanted) for origin in origins(reading.test)]
    roles = catalogue_roles(reading, logs[0].column("item"))
    wanted = Wanted(roles, reading.items_table, reading.items_table, "--items-table", "--items-table")
    return logs, tests, [opener.open(origin, wanted) for origin in origins(reading.items)]


def _refuse_unusable(staged: Staged, logs: list[Table], tests: list[Table]) -> None:
    for source, tables in ("log", logs), ("test", tests):
        if not tables or staged.kept[source] or staged.left_out[source, SKIPPED]:
            continue
        label = tables[0].label + (" and the other files" if tables[1:] else "")
        reasons = [
            f"{reason}: {rows:,}" for (of, reason), rows in staged.left_out.items() if of == source and reason != BLANK
        ]
        way_out = f" ({', '.join(reasons)}). Check the columns taken, or name them with --user and --item."
        raise CfduckError(f"No usable rows in {label}" + (way_out if reasons else ". Give at least one row."))


def _keep_left_out(relations: Relations, left_out: LeftOut) -> None:
    counts = [{"source": source, "reason": reason, "rows": rows} for (source, reason), rows in left_out.items()]
    relations.table("load/left_out", counts=counts)
