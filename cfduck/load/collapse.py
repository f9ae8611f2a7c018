"""Numbers the users and items, and collapses the kept rows into one for each pair."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from cfduck.load.relations import Constants, Relations, over, stand_ins
from cfduck.load.staging import SIDES, Staged
from cfduck.runtime.engine import Engine
from cfduck.runtime.statements import statement

# What an update merges with.
EARLIER = ("interactions", "items", "labels")
COLUMNS = ("user_index", "item_key", "count", "weight", "first_time", "last_time", "rating", "rating_time")
# A large log is collapsed a slice of its users at a time: smaller hash tables are faster and spill later.
# The number of slices is fixed, since each one scans every row.
SLICES = 4
ROWS_TO_SLICE = 2_000_000
# Whole-number ids within a range of this many bits are grouped in an array, not a hash table.
ARRAY_BITS = 21
# What each optional role fills, and what stands in for it.
OPTIONAL = {
    "event": {"weight": "count::DOUBLE"},
    "time": {"first_time": "NULL::TIMESTAMP", "last_time": "NULL::TIMESTAMP"},
    "rating": {"rating": "NULL::DOUBLE", "rating_time": "NULL::TIMESTAMP"},
}


@contextmanager
def grouping_in_arrays(engine: Engine) -> Iterator[None]:
    engine.execute("SET perfect_ht_threshold = $bits", bits=ARRAY_BITS)
    yield
    engine.execute("RESET perfect_ht_threshold")


def view_earlier(relations: Relations, earlier: bool) -> set[str]:
    """Make a `prior_` view of each of EARLIER, empty in a fresh load. Returns their sides of text ids."""
    for name in EARLIER:
        sql = f"SELECT * FROM earlier_{name}" if earlier else statement(f"load/no_earlier_{name}")
        relations.view(f"prior_{name}", sql)
    return {side for side, is_text in relations.engine.row("load/earlier_types").items() if is_text}


def number_ids(relations: Relations, staged: Staged, typed_text: set[str], earlier_text: set[str]) -> None:
    """Make `users` and `items`, and the maps to them from the ids as written."""
    engine = relations.engine
    for side in SIDES:
        keys = "load/text_keys" if side in staged.text_sides else "load/number_keys"
        sql = over(keys, spellings=f"SELECT * FROM {side}_spellings")
        with grouping_in_arrays(engine):
            relations.table(f"load/{side}_spellings")
        relations.narrow(f"{side}_keys", sql, {}, exact=side in typed_text)
        as_text = side in typed_text | earlier_text
        as_text = as_text or bool(engine.execute(f"SELECT 1 FROM {side}_keys WHERE number IS NULL LIMIT 1"))
        column = "id" if as_text else "number"
        relations.view(f"{side}_ids", f"SELECT key, {column} AS id FROM {side}_keys WHERE is_first")
        relations.drop(f"{side}_spellings")
    for name in ("users", "catalogue", "labels", "items"):
        relations.table(f"load/{name}")
    staged.left_out["catalogue", "repeated item"] = engine.row("load/catalogue_repeats")["rows"]


def collapse(relations: Relations, staged: Staged, cut: datetime | None) -> None:
    """Make `interactions` and `known`."""
    constants = stand_ins(OPTIONAL, staged.roles | filled_roles(relations.engine, "prior_interactions"))
    _collapse(relations, staged, "interactions", constants, parts=None, cut=None)
    if cut or staged.kept["test"]:
        _collapse(relations, staged, "known", constants, parts=staged.log_parts, cut=cut)
    else:
        relations.view("known", "SELECT * FROM interactions")
    if staged.kept["test"]:
        repeats = relations.engine.row("load/test_repeats", log_parts=staged.log_parts)
        staged.left_out["test", "also in training"] = repeats["rows"]


def _collapse(relations: Relations, staged: Staged, view: str, constants: Constants, **limits: Any) -> None:
    users = relations.engine.execute("SELECT count(*) AS users FROM users")[0]["users"]
    step = users // (SLICES if staged.kept.total() >= ROWS_TO_SLICE else 1) + 1
    sql = statement("load/old_interactions")
    for first in range(0, users + 1, step):
        relations.narrow(view, sql, constants, COLUMNS, first_user=first, end_user=first + step, **limits)


def filled_roles(engine: Engine, relation: str) -> set[str]:
    (row,) = engine.execute(over("load/filled_roles", pairs=f"SELECT * FROM {relation}"))
    return {role for role, filled in row.items() if filled}
