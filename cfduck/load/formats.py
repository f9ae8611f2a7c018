"""Opens a file or a DataFrame as a Table."""

import glob
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from cfduck.config.reading import Origin, Reading
from cfduck.errors import CfduckError
from cfduck.load.columns import Role, choose
from cfduck.load.database import open_database
from cfduck.load.delimited import open_delimited
from cfduck.load.json_lines import holds_json, open_json
from cfduck.load.table import Table
from cfduck.load.text import plain_text
from cfduck.load.wording import blamed_on, escaped, shown
from cfduck.load.workbook import sheet_as_text
from cfduck.runtime.engine import Engine
from cfduck.runtime.statements import identifier, statement

if TYPE_CHECKING:
    import pandas as pd

FRAME_LABEL = "DataFrame"
# Zip archives (xlsx, ods) and the older xls.
WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Wanted:
    """What to look for in an input, and the flags that would say where."""

    roles: Sequence[Role]
    table: str | None
    sheet: str | None
    table_flag: str = "--table"
    sheet_flag: str = "--sheet"
    no_header: bool = False


def name_of(origin: Origin) -> str:
    return origin.name if isinstance(origin, Path) else FRAME_LABEL


class Opener:
    """Opens inputs. What it attaches or registers lasts until `cleanup` closes."""

    def __init__(self, engine: Engine, reading: Reading, scratch: Path, cleanup: ExitStack) -> None:
        self.engine = engine
        self.reading = reading
        self.scratch = scratch
        self.cleanup = cleanup
        self.notes: list[str] = []
        self.names = (f"cfduck_input_{number}" for number in count())

    def open(self, origin: Origin, wanted: Wanted) -> Table:
        label = escaped(name_of(origin) or str(origin))
        with blamed_on(label):
            if isinstance(origin, Path):
                table = self._file(origin, label, wanted)
                table.places = choose(table.label, table.header, wanted.roles)
                table.spare = _spare(table.header, table.places)
            else:
                table = self._frame(origin, wanted.roles)
        for side in ("user", "item"):
            if side in table.places and table.holds_lists(side):
                raise CfduckError(f"{label} has lists in the column {shown(table.column(side))}. Give one id a row.")
        return table

    def _file(self, path: Path, label: str, wanted: Wanted) -> Table:
        if not path.is_file():
            fault = (
                "is a folder or a pipe. Name the files themselves"
                if path.exists()
                else "does not exist. Check the path"
            )
            raise CfduckError(f"{escaped(str(path))} {fault}.")
        with path.open("rb") as file:
            start = file.read(12)
        name = next(self.names)
        if start.startswith(b"PAR1"):
            return self._typed(label, statement("load/parquet_cells"), path=glob.escape(str(path.absolute())))
        if start[8:] == b"DUCK":
            relation = open_database(self.engine, path, label, wanted.table, wanted.table_flag, name, self.cleanup)
            return self._typed(label, f"SELECT * FROM {relation}")
        copy = self.scratch / f"{name}.txt"
        self.cleanup.callback(copy.unlink, missing_ok=True)
        if start.startswith(WORKBOOK_MARKS):
            text = sheet_as_text(path, label, wanted.sheet, wanted.sheet_flag, wanted.roles, copy)
        else:
            text = plain_text(path, label, self.reading.encoding, copy)
        if text.guess:
            self.notes.append(f"{label} was read as {text.guess}. If its letters look wrong, give --encoding.")
        if holds_json(text):
            return open_json(self.engine, text, label)
        return open_delimited(text, label, wanted.roles, wanted.no_header)

    def _typed(self, label: str, scan: str, **parameters: str) -> Table:
        columns = self.engine.execute(f"DESCRIBE {scan}", **parameters)
        header, types = ([column[part] for column in columns] for part in ("column_name", "column_type"))
        return Table(label, header, scan, parameters, types)

    def _frame(self, frame: "pd.DataFrame", roles: Sequence[Role]) -> Table:
        import pandas as pd

        if any(name is not None and name not in frame.columns for name in frame.index.names):
            frame = frame.reset_index(allow_duplicates=True)
        header = [str(column) for column in frame.columns]
        places = choose(FRAME_LABEL, header, roles)
        columns = {role: _plain(frame.iloc[:, place].reset_index(drop=True)) for role, place in places.items()}
        name = next(self.names)
        self.cleanup.enter_context(self.engine.registered(name, pd.DataFrame(columns, copy=False)))
        table = self._typed(FRAME_LABEL, f"SELECT * FROM {identifier(name)}")
        table.header = [header[place] for place in places.values()]
        table.places = {role: place for place, role in enumerate(places)}
        table.spare = _spare(header, places)
        return table


def _spare(header: list[str], places: dict[str, int]) -> list[str]:
    return [column for place, column in enumerate(header) if place not in places.values()]


def _plain(column: "pd.Series") -> "pd.Series":
    """A column of one type. DuckDB would guess that of an object column from a sample."""
    import pandas as pd

    if isinstance(column.dtype, pd.PeriodDtype):
        return pd.Series(column.dt.to_timestamp())
    if isinstance(column.dtype, pd.CategoricalDtype | pd.SparseDtype):
        column = column.astype(object)
    if column.dtype != object:
        return column
    kind = pd.api.types.infer_dtype(column)
    if kind == "mixed" and column.map(pd.api.types.is_list_like).any():
        # The type is enough for the refusal.
        return pd.Series([["list"]] * len(column))
    if kind == "integer" and column.dropna().abs().max() < 2**63:
        return column.astype("Int64")
    if kind != "string":
        column = pd.Series(
            [
                int(cell) if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53 else cell
                for cell in column
            ],
            dtype=object,
        )
    return column.astype("string")
