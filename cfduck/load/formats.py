"""Opens files, folders and frames as Tables."""

import glob
import os
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import count, takewhile
from pathlib import Path
from urllib.parse import unquote

from cfduck.config.reading import Origin, Reading, Source, files_of, origins
from cfduck.errors import CfduckError
from cfduck.load import frames
from cfduck.load.database import open_database
from cfduck.load.delimited import open_delimited
from cfduck.load.json_lines import open_json
from cfduck.load.precedent import Precedent
from cfduck.load.roles import Role, key
from cfduck.load.shapes import baskets_as_log, narrowed, wide_user
from cfduck.load.table import Sought, Table, typed_table
from cfduck.load.text import plain_text
from cfduck.load.wording import blamed_on
from cfduck.load.workbook import sheet_as_text
from cfduck.runtime.scope import Scope
from cfduck.text import printable

# Zip archives (xlsx, ods) and the older xls.
WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
NO_PARTITION = ("NULL", "__HIVE_DEFAULT_PARTITION__")


@dataclass(frozen=True)
class Wanted:
    """What to look for in an input, and the flags that would say where."""

    roles: Sequence[Role]
    table: str | None
    sheet: str | None
    table_flag: str = "--table"
    sheet_flag: str = "--sheet"
    no_header: bool = False
    layout: str | None = None


def name_of(origin: Origin) -> str:
    return printable(origin.name or origin.absolute().name) if isinstance(origin, Path) else frames.LABEL


class Opener:
    """Opens inputs. What it copies, attaches or registers lasts until `cleanup` closes."""

    def __init__(self, scope: Scope, reading: Reading, precedent: Precedent, scratch: Path, cleanup: ExitStack) -> None:
        self.scope = scope
        self.reading = reading
        self.precedent = precedent
        self.scratch = scratch
        self.cleanup = cleanup
        self.names = (f"cfduck_input_{number}" for number in count())

    def open(self, source: Source | None, wanted: Wanted, others: Collection[Path] = ()) -> list[Table]:
        """A table for each file and frame. A folder or pattern leaves out `others`: catalogues and test files."""
        tables, seen, elsewhere = [], set(), set(map(os.path.realpath, others))
        for origin in origins(source):
            if not isinstance(origin, Path):
                settled = [*self.precedent.columns.values(), *self.precedent.catalogue_columns.values()]
                roles = None if wanted.layout else [*wanted.roles, *(Role("", (), column) for column in settled)]
                if wanted.layout == "baskets":
                    raise CfduckError("--layout baskets reads a text file. Give a frame with a row for each item.")
                with blamed_on(frames.LABEL):
                    tables.append(frames.open_frame(self.scope, origin, roles, next(self.names), self.cleanup))
                continue
            files = [file for file in files_of(origin) if file == origin or os.path.realpath(file) not in elsewhere]
            if not files:
                raise CfduckError(f"There is no file to read in {printable(str(origin))}. Check the path.")
            for file in files:
                if os.path.realpath(file) not in seen:
                    seen.add(os.path.realpath(file))
                    # A label can reach the report, and the folders further up can be private.
                    label = printable(str(Path(*file.parts[-1 if file == origin else -2 :])))
                    tables.append(self._file(file, label, wanted))
        return [narrowed(table, wide_user(self.reading.user)) if wanted.layout == "wide" else table for table in tables]

    def _file(self, path: Path, label: str, wanted: Wanted) -> Table:
        if not path.is_file():
            fault = "is a pipe or a device. Save it as a file" if path.exists() else "does not exist. Check the path"
            raise CfduckError(f"{printable(str(path))} {fault}.")
        with blamed_on(label):
            table = self._by_content(self._nameable(path), label, wanted)
        keys = set(map(key, table.header))
        table.partition = {name: value for name, value in _partition(path).items() if key(name) not in keys}
        return table

    def _by_content(self, path: Path, label: str, wanted: Wanted) -> Table:
        scope = self.scope
        with path.open("rb") as file:
            start = file.read(12)
        is_typed = start.startswith(b"PAR1") or start[8:] == b"DUCK"
        if is_typed and wanted.layout == "baskets":
            raise CfduckError(f"--layout baskets reads a text file or a workbook, and {label} is neither.")
        if start.startswith(b"PAR1"):
            return typed_table(scope, label, scope.sql("parquet_cells", path=glob.escape(str(path.absolute()))))
        if is_typed:
            sought = self._sought(wanted.table, wanted.table_flag)
            name = open_database(scope, path, label, sought, next(self.names), self.cleanup)
            return typed_table(scope, label, f"SELECT * FROM {name}")
        roles = [wide_user(self.reading.user)] if wanted.layout == "wide" else wanted.roles
        inexact: dict[int, str] = {}
        if start.startswith(WORKBOOK_MARKS):
            sought = self._sought(wanted.sheet, wanted.sheet_flag)
            text, inexact = sheet_as_text(path, label, sought, roles, self._copy())
        else:
            text = plain_text(path, label, self.reading.encoding, self._copy())
        no_header = wanted.no_header
        if wanted.layout == "baskets":
            text, no_header = baskets_as_log(text, label, self.precedent.basket_files, self._copy()), False
            inexact = {1: max(inexact.values())} if inexact else {}
        table = open_json(scope, text, label) or open_delimited(scope, text, label, roles, no_header, self._copy())
        table.inexact = inexact
        return table

    def _sought(self, given: str | None, flag: str) -> Sought:
        if given:
            self.precedent.tables[flag] = given
        return Sought(flag, given, self.precedent.tables.get(flag))

    def _nameable(self, path: Path) -> Path:
        """The file under a name that SQL can hold."""
        if printable(name := str(path.absolute())) == name:
            return path
        link = self._copy()
        link.symlink_to(path.absolute())
        return link

    def _copy(self) -> Path:
        copy = self.scratch / f"{next(self.names)}.txt"
        self.cleanup.callback(copy.unlink, missing_ok=True)
        return copy


def _partition(path: Path) -> dict[str, str | None]:
    """The keys in the names of the folders just above a file, such as date=2024-03-01."""
    folders = takewhile(lambda name: "=" in name, reversed(path.absolute().parent.parts))
    pairs = [map(unquote, printable(folder).split("=", 1)) for folder in folders]
    keys = {name: None if value in NO_PARTITION else value for name, value in pairs}
    year, month, day = (keys.get(name) for name in ("year", "month", "day"))
    if year and month and "date" not in keys:
        keys = {name: value for name, value in keys.items() if name not in ("year", "month", "day")}
        keys["date"] = f"{year}-{month.zfill(2)}-{(day or '1').zfill(2)}"
    return keys
