"""Finds the table or view to read in a DuckDB file."""

from contextlib import ExitStack
from pathlib import Path

from cfduck.errors import CfduckError
from cfduck.load.table import Sought
from cfduck.runtime.engine import Engine
from cfduck.runtime.scope import Scope
from cfduck.runtime.sqltext import identifier, literal
from cfduck.text import listed, shown

OWN_SCHEMA = "cf"


def open_database(scope: Scope, path: Path, label: str, sought: Sought, alias: str, cleanup: ExitStack) -> str:
    """The quoted name of the relation. The file is attached as `alias` unless it is attached already."""
    engine = scope.engine
    database = _attached_as(engine, path)
    if database is None:
        database = alias
        engine.execute(f"ATTACH {literal(str(path.absolute()))} AS {identifier(alias)} (READ_ONLY)")
        cleanup.callback(engine.execute, f"DETACH {identifier(alias)}")
    relations = {
        f"{row['table_schema']}.{row['table_name']}".removeprefix("main."): (
            row["table_schema"],
            row["table_name"],
        )
        for row in scope.rows("database_tables", database=database)
    }
    theirs = [name for name, (schema, _) in relations.items() if schema != OWN_SCHEMA]
    name = (sought.given or sought.usual or "").lower()
    matches = [full for full in relations if full.lower() == name.removeprefix("main.")]
    matches = matches or [full for full, (_, table) in relations.items() if table.lower() == name]
    if not (matches or sought.given):
        matches = theirs
    if len(matches) != 1:
        if not theirs:
            raise CfduckError(f"{label} holds no table of yours to read. Give another file, or see cfduck rerun.")
        fault = "holds several tables" if matches else f"has no table {shown(str(sought.given))}"
        raise CfduckError(f"{label} {fault}. Choose with {sought.flag} from: {listed(matches or theirs)}.")
    return ".".join(map(identifier, (database, *relations[matches[0]])))


def _attached_as(engine: Engine, path: Path) -> str | None:
    for row in engine.execute("SELECT database_name, path FROM duckdb_databases()"):
        if row["path"] and Path(row["path"]).exists() and path.samefile(row["path"]):
            return str(row["database_name"])
    return None
