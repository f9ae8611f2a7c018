"""The database that a run publishes into. It is claimed before the work starts, and changed once, at the end."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from cfduck.errors import CfduckError
from cfduck.runtime.engine import Row
from cfduck.runtime.files import require_utf8
from cfduck.runtime.scope import Scope
from cfduck.runtime.sqltext import literal
from cfduck.runtime.workspace import Workspace
from cfduck.store.attach import ALIAS, STORAGE_VERSION, attach, stored_run
from cfduck.store.comments import is_ours, known_names


def check_name(path: Path) -> None:
    require_utf8(path)
    # DuckDB names a database after its file, up to the first dot.
    if path.name.lstrip(".").partition(".")[0].lower() == "cf":
        raise CfduckError(f"A file named {path.name!r} would hide its own schema cf. Give another --db.")
    if "?" in str(path):
        raise CfduckError(f"DuckDB cannot write to {str(path)!r}, which has a question mark. Give another --db.")


class Target:
    """An existing file stays attached, and so locked, for the whole run. A new one is built in scratch space."""

    def __init__(self, space: Workspace, path: Path) -> None:
        self.engine = space.engine
        self.path = path
        self.draft = None if path.exists() else space.folder / "draft.duckdb"
        self.run: Row | None = None
        self.objects: list[Row] = []
        if self.draft:
            self._check_no_stray_log()
        else:
            attach(self.engine, path)
            self.run = stored_run(self.engine, path)
            self.objects = self._own_objects()

    def has(self, name: str) -> bool:
        """Whether the file held this object of cfduck's when it was claimed."""
        return any(found["name"] == name for found in self.objects)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        engine = self.engine
        if self.draft:
            attach(engine, self.draft, f"STORAGE_VERSION {literal(STORAGE_VERSION)}")
        engine.execute("BEGIN")
        try:
            engine.execute(f"CREATE SCHEMA IF NOT EXISTS {ALIAS}.cf")
            yield
            engine.execute("COMMIT")
        except BaseException:
            with suppress(duckdb.Error):
                engine.execute("ROLLBACK")
            raise
        if self.draft:
            # Only the file itself moves, so nothing may be left in its write-ahead log.
            engine.execute(f"CHECKPOINT {ALIAS}")
            engine.execute(f"DETACH {ALIAS}")
            if self.path.exists():
                raise CfduckError(f"{self.path.name!r} appeared during the run, and is left alone. Run again.")
            self.draft.rename(self.path)

    def _own_objects(self) -> list[Row]:
        objects = Scope(self.engine).rows("stored_objects", database=ALIAS)
        for found in objects:
            if found["name"].lower() in known_names() and not is_ours(found["comment"]):
                raise CfduckError(
                    f"cf.{found['name']} in {self.path.name!r} was not made by cfduck, which needs that name. "
                    "Rename it, or give another --db."
                )
        return [found for found in objects if found["name"] in known_names()]

    def _check_no_stray_log(self) -> None:
        stray = self.path.with_name(self.path.name + ".wal")
        if stray.exists():
            raise CfduckError(
                f"{stray.name!r} belongs to a database that is gone, and would damage a new one. "
                "Delete it, or give another --db."
            )
