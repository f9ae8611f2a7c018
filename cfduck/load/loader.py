"""Orders the steps of loading: open, stage, settle the ids and values, count overlaps once, keep the events."""

from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path

from cfduck.config.reading import Reading, Source, input_paths, origins
from cfduck.errors import CfduckError
from cfduck.load.columns import agree, choose, columns_of
from cfduck.load.delimited import BASKETS, Delimited
from cfduck.load.doubts import lacking_columns, odd_columns, odd_ids
from cfduck.load.events import bind_nothing_earlier, find_repeats, keep_events
from cfduck.load.formats import Opener, Wanted, name_of
from cfduck.load.ids import settle_ids, unmatched_skips
from cfduck.load.interactions import describe_events
from cfduck.load.precedent import Precedent
from cfduck.load.ratings import check_ratings
from cfduck.load.roles import catalogue_roles, log_roles
from cfduck.load.staging import Inputs, account, refuse_unusable, stage
from cfduck.load.values import settle_values
from cfduck.notes import Note
from cfduck.runtime.scope import Scope

# The reading options that an update takes over, since the next export will be like the last.
LASTING = (
    *("user", "item", "time", "rating", "unrated", "quantity", "order", "value", "count", "position", "segment"),
    *("event", "event_weights", "skip_users", "skip_items", "date_order", "decimal", "encoding"),
    *("no_header", "layout"),
)
# These name columns of the catalogue where there is one, and last only if they named the log's.
LABELS = ("item_name", "item_category")


@dataclass(frozen=True)
class Earlier:
    """A database to add to."""

    precedent: Precedent
    # Binds the `earlier_` inputs in a scope, and returns the columns that the events fill.
    bind: Callable[[Scope], Collection[str]]


@dataclass(frozen=True)
class Loaded:
    """What this command read. `rows_read` counts the data rows of the log and test files: no titles or blank lines."""

    inputs: list[str]
    columns: dict[str, str]
    rows_read: int
    rows_kept: int
    notes: list[Note] = field(default_factory=list)
    precedent: Precedent = field(default_factory=Precedent)


def load(
    scope: Scope,
    log: Source | None,
    reading: Reading,
    *,
    scratch: Path,
    rating_scale: tuple[float, float] | None = None,
    earlier: Earlier | None = None,
) -> Loaded:
    """Leave `events`, `users`, `items`, `labels` and `left_out` in `scope`, and set the parameters that describe them.

    With `earlier`, its events are among them, and `log` may be None.
    """
    precedent = deepcopy(earlier.precedent) if earlier else Precedent()
    with scope.child("reading") as work, ExitStack() as cleanup:
        stored = (earlier.bind if earlier else bind_nothing_earlier)(work)
        inputs = _open(Opener(work, reading, precedent, scratch, cleanup), log, reading, precedent)
        if not inputs.logs and (log is not None or not earlier):
            raise CfduckError("No log was given. Give at least one file.")
        lasting = LASTING + (LABELS if reading.items is None else ())
        precedent.options |= {name: getattr(reading, name) for name in lasting}
        stage(work, inputs, reading)
        tallies, notes = settle_ids(work, inputs, reading, precedent)
        rows_read, rows_kept = account(inputs, tallies.logs, tallies.catalogue)
        refuse_unusable(inputs, tallies.logs, reading, bool(earlier))
        notes += [note for first in inputs.logs[:1] for note in odd_columns(first, reading)]
        notes += lacking_columns(inputs.logs, precedent.columns)
        notes += () if earlier else unmatched_skips(work, reading, precedent)
        notes += settle_values(work, inputs, reading, precedent, tallies)
        rows_kept -= find_repeats(work, inputs, precedent)
        keep_events(scope, work, inputs, tallies, stored)
        describe_events(scope)
        _check_events(work, inputs, reading, rating_scale)
        notes += odd_ids(work, bool(earlier)) if inputs.logs else ()
    if inputs.tests:
        inputs.left_out["test", "also in training"] = scope.row("test_repeats")["rows"]
    keep_left_out(scope, inputs.left_out)
    if earlier and inputs.logs and precedent.first_added_part is None:
        precedent.first_added_part = precedent.parts
    precedent.parts += len(inputs.parts)
    return Loaded(list(map(name_of, origins(log))), _columns(inputs), rows_read, rows_kept, notes, precedent)


def keep_left_out(scope: Scope, left_out: Mapping[tuple[str, str], int]) -> None:
    counts = [{"source": source, "reason": reason, "rows": rows} for (source, reason), rows in left_out.items()]
    scope.collect("left_out", "counted_out", left_out_counts=counts)


def _open(opener: Opener, log: Source | None, reading: Reading, precedent: Precedent) -> Inputs:
    wanted = Wanted(
        log_roles(reading), reading.table, reading.sheet, no_header=reading.no_header, layout=reading.layout
    )
    logs = opener.open(log, wanted, others=input_paths([], reading))
    if not logs:
        return Inputs([], [], [], precedent.parts)
    agree(logs, wanted.roles, precedent)
    # A test file needs only the ids, and has no use for a column that the log lacks.
    roles = [
        replace(role, may_lack=True, required=role.name in ("user", "item"))
        for role in wanted.roles
        if role.name in precedent.columns
    ]
    wanted = replace(wanted, roles=roles)
    if name := reading.test_table:
        wanted = replace(wanted, table=name, sheet=name, table_flag="--test-table", sheet_flag="--test-table")
    tests = opener.open(reading.test, wanted)
    for test in tests:
        choose(test, roles, precedent)
    roles = catalogue_roles(reading, logs[0].column("item"))
    wanted = Wanted(roles, reading.items_table, reading.items_table, "--items-table", "--items-table")
    catalogues = opener.open(reading.items, wanted)
    for catalogue in catalogues:
        choose(catalogue, roles, Precedent(columns=precedent.catalogue_columns))
        precedent.catalogue_columns = columns_of(catalogue)
    return Inputs(logs, tests, catalogues, precedent.parts)


def _check_events(scope: Scope, inputs: Inputs, reading: Reading, rating_scale: tuple[float, float] | None) -> None:
    facts = scope.parameters
    if facts["has_rating"]:
        check_ratings(scope, inputs, rating_scale)
    for log in inputs.logs[:1]:
        is_guessed = isinstance(log, Delimited) and not log.layout.has_header and reading.user is None
        if is_guessed and facts["user_count"] == 1 < facts["event_count"]:
            raise CfduckError(
                f"{log.label} has no header, and its first column holds one value, so that is not the user. "
                f"Name the columns by number, as in --user 2 --item 3. {BASKETS}"
            )


def _columns(inputs: Inputs) -> dict[str, str]:
    columns = columns_of(inputs.logs[0]) if inputs.logs else {}
    for catalogue in inputs.catalogues[:1]:
        columns |= {role: column for role, column in columns_of(catalogue).items() if role != "item"}
    return columns
