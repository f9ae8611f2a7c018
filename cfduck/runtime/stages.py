"""--keep-stages: a DuckDB file with every intermediate table, and the statements that made them."""

from contextlib import ExitStack, suppress
from pathlib import Path

import duckdb

from cfduck.errors import CfduckError
from cfduck.runtime.composer import Table
from cfduck.runtime.engine import Engine
from cfduck.runtime.files import drafted, require_folder
from cfduck.runtime.sqltext import literal

DATABASE = "stages.duckdb"
SCRIPT = "stages.sql"
HEADING = f"-- The statements that cfduck ran. Each selects the rows that it added to a table of {DATABASE}.\n"


class KeptStages:
    def __init__(self, folder: Path, db: Path) -> None:
        self.folder = folder.resolve()
        self._statements: list[tuple[str, str]] = []
        if self.folder.is_file():
            raise CfduckError(f"--keep-stages needs a folder, and {self.folder.name!r} is a file.")
        self.folder.mkdir(parents=True, exist_ok=True)
        database, script = self.folder / DATABASE, self.folder / SCRIPT
        require_folder(database)
        is_ours = script.is_file() and script.read_bytes().startswith(HEADING.encode())
        if database == db or (not is_ours and (database.exists() or script.exists())):
            raise CfduckError(f"{DATABASE} or {SCRIPT} in {self.folder.name!r} is not cfduck's. Give another folder.")

    def record(self, table: Table, select: str) -> None:
        self._statements.append((str(table), select))

    def write(self, engine: Engine, cleanup: ExitStack) -> None:
        script = [HEADING]

        def copy(draft: Path) -> None:
            # Each of the many small tables takes a whole block.
            engine.execute(f"ATTACH {literal(str(draft))} AS stages (TYPE duckdb, BLOCK_SIZE 16384)")
            engine.execute("COPY FROM DATABASE memory TO stages")
            engine.execute("CREATE TABLE stages.statements (step INTEGER, relation VARCHAR, sql VARCHAR)")
            engine.execute("DETACH stages")
            with duckdb.connect(draft, config={"enable_external_access": False}) as kept:
                for step, (table, select) in enumerate(self._statements, 1):
                    # A statement that reads the log itself cannot run here: its table is where the stages begin.
                    with suppress(duckdb.CatalogException, duckdb.BinderException, duckdb.PermissionException):
                        kept.execute(f"DESCRIBE {select}").fetchall()
                        kept.execute("INSERT INTO statements VALUES (?, ?, ?)", [step, table, select])
                        script.append(f"-- {step}. {table}\n{select};\n")

        place_database = drafted(self.folder / DATABASE, copy, cleanup)
        drafted(self.folder / SCRIPT, lambda draft: draft.write_text("\n".join(script), encoding="utf-8"), cleanup)()
        place_database()
