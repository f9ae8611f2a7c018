"""Numbers the users and items, and collapses the kept rows into one for each pair."""

from datetime import datetime

from cfduck.load.relations import Relations
from cfduck.load.staging import Staged
from cfduck.load.table import Table
from cfduck.statements import statement

# What each optional role fills, and what stands in for it.
OPTIONAL = {
    "event": {"weight": "count::DOUBLE"},
    "time": {"first_time": "NULL::TIMESTAMP", "last_time": "NULL::TIMESTAMP"},
    "rating": {"rating": "NULL::DOUBLE", "rating_time": "NULL::TIMESTAMP"},
}


def number_ids(relations: Relations, staged: Staged, tables: list[Table], earlier: bool) -> None:
    """Make `users` and `items`, and the maps to them from the ids as written."""
    engine = relations.engine
    for name in ("interactions", "items"):
        nothing = statement(f"load/no_earlier_{name}")
        relations.view(f"prior_{name}", f"SELECT * FROM earlier_{name}" if earlier else nothing)
    earlier_types = engine.row("load/earlier_types") if earlier else {}
    for side in ("user", "item"):
        as_text = any(table.holds_text(side) for table in tables)
        relations.table(f"load/{side}_keys", exact=as_text)
        as_text = as_text or earlier_types.get(side) == "VARCHAR"
        as_text = as_text or bool(engine.execute(f"SELECT 1 FROM {side}_keys WHERE number IS NULL LIMIT 1"))
        relations.view(
            f"{side}_ids",
            f"SELECT key, {'id' if as_text else 'number'} AS id FROM {side}_keys WHERE is_first",
        )
    relations.table("load/users")
    relations.table("load/catalogue")
    relations.table("load/items")
    staged.left_out["catalogue", "repeated item"] = engine.row("load/catalogue_repeats")["rows"]


def collapse(relations: Relations, staged: Staged, cut: datetime | None, earlier: bool) -> set[str]:
    """Make `interactions` and `known`. Returns the roles that have any value."""
    engine = relations.engine
    roles = set(OPTIONAL) if earlier else staged.roles
    constants = {
        column: value for role in OPTIONAL if role not in roles for column, value in OPTIONAL[role].items()
    }
    sql = statement("load/interactions")
    relations.narrow("interactions", sql, constants, parts=None, cut=None)
    if cut or staged.kept["test"]:
        relations.narrow("known", sql, constants, parts=staged.log_parts, cut=cut)
    else:
        relations.view("known", "SELECT * FROM interactions")
    if staged.kept["test"]:
        repeats = engine.row("load/test_repeats", log_parts=staged.log_parts)
        staged.left_out["test", "also in training"] = repeats["rows"]
    return {role for role, filled in engine.row("load/filled_roles").items() if filled}
