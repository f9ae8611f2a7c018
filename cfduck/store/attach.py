"""Opens a DuckDB file, and says why where that cannot be done."""

import re
from collections.abc import Mapping
from pathlib import Path

import duckdb

from cfduck.errors import CfduckError
from cfduck.runtime.composer import Table
from cfduck.runtime.engine import Engine, Row
from cfduck.runtime.files import require_utf8
from cfduck.runtime.sqltext import literal

FORMAT_VERSION = 2
ALIAS = "target"
# The oldest DuckDB that can open the files that cfduck creates.
STORAGE_VERSION = "v1.4.0"


def stored(name: str, constants: Mapping[str, str] | None = None) -> Table:
    """A table of the attached file."""
    return Table(f"{ALIAS}.cf", name, tuple((constants or {}).items()))


def attach(engine: Engine, path: Path, *options: str) -> None:
    require_utf8(path)
    name = repr(path.name)
    try:
        engine.execute(f"ATTACH {literal(str(path))} AS {ALIAS} ({', '.join(('TYPE duckdb', *options))})")
    except duckdb.Error as error:
        if "file handle conflict" in str(error):
            raise CfduckError(f"{name} is open in this Python process. Close that connection first.") from None
        if holder := re.search(r"(?:lock is held|already open) in\s+(.+?\(PID \d+\))", str(error)):
            raise CfduckError(f"{name} is locked by {holder[1]}. Close it there, then try again.") from None
        if "not a valid DuckDB" in str(error) or path.is_dir():
            raise CfduckError(f"{name} is not a DuckDB file, so it is left alone. Give another path.") from None
        raise


def stored_run(engine: Engine, path: Path) -> Row | None:
    """The row of cf.run, if cfduck has written to the attached file and can read what it wrote."""
    try:
        (row,) = engine.execute(f"SELECT * FROM {ALIAS}.cf.run")
    except (duckdb.CatalogException, ValueError):
        return None
    if not isinstance(row.get("format_version"), int):
        return None
    if row["format_version"] > FORMAT_VERSION:
        raise CfduckError(
            f"{path.name!r} has format version {row['format_version']}, and this cfduck reads up to version "
            f"{FORMAT_VERSION}. Upgrade cfduck."
        )
    return row


def attach_results(engine: Engine, path: Path) -> Row:
    """Make a file of results the engine's current database, read-only. Returns its cf.run."""
    require_file(path)
    attach(engine, path, "READ_ONLY")
    run = require_run(stored_run(engine, path), path)
    engine.execute(f"USE {ALIAS}")
    return run


def require_file(path: Path) -> None:
    if not path.exists():
        raise CfduckError(f"There is no database {str(path)!r}. Make one with: cfduck run LOG")


def require_run(run: Row | None, path: Path) -> Row:
    if not run:
        raise CfduckError(f"{path.name!r} holds no cfduck results. Add them with: cfduck run LOG --db DB")
    return run


def require_model(run: Row) -> Row:
    if not run["settings"]:
        raise CfduckError("This database has a sweep but no model. Fit one with cfduck run or cfduck fit.")
    return run
