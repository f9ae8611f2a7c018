"""Writes one sheet of a workbook out as CSV, so that it is read like any other."""

import csv
import zipfile
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cfduck.errors import CfduckError
from cfduck.load.columns import Role, recognised
from cfduck.load.layout import HEAD_LINES
from cfduck.load.text import Text
from cfduck.load.wording import blamed_on, listed, shown

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

# A workbook is read into memory, so its unpacked size is capped.
LARGEST_WORKBOOK = 1_000_000_000


def sheet_as_text(path: Path, label: str, wanted: str | None, flag: str, roles: Sequence[Role], copy: Path) -> Text:
    from python_calamine import CalamineError, CalamineWorkbook

    with blamed_on(label, CalamineError, zipfile.BadZipFile, NotImplementedError), path.open("rb") as file:
        if _unpacked_size(path) > LARGEST_WORKBOOK:
            raise CfduckError(f"{label} unpacks to over {LARGEST_WORKBOOK:,} bytes. Save it as CSV.")
        book = CalamineWorkbook.from_filelike(file)
        names = book.sheet_names
        if wanted is not None:
            names = [name for name in names if name.casefold() == wanted.casefold()]
            if not names:
                raise CfduckError(
                    f"{label} has no sheet {shown(wanted)}. Choose with {flag} from: {listed(book.sheet_names)}."
                )
        sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in names}
        fits = {name: _fit(sheet, roles) for name, sheet in sheets.items() if sheet.height}
        best = [name for name in fits if fits[name] == max(fits.values())]
        if not best:
            raise CfduckError(f"{label} is empty. Give a sheet with a header and at least one row.")
        if len(best) > 1:
            raise CfduckError(f"{label} has several sheets. Choose with {flag} from: {listed(best)}.")
        rows = sheets[best[0]].to_python(skip_empty_area=False)
    with copy.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return Text(copy, len(rows))


def _unpacked_size(path: Path) -> int:
    if not zipfile.is_zipfile(path):
        return path.stat().st_size
    with zipfile.ZipFile(path) as archive:
        return sum(member.file_size for member in archive.infolist())


def _fit(sheet: "CalamineSheet", roles: Sequence[Role]) -> int:
    return max(recognised(list(map(_cell, row)), roles) for row in islice(sheet.iter_rows(), HEAD_LINES))


def _cell(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    # Line ends inside a cell become spaces, so that the copy's lines are the sheet's rows.
    return " ".join(str(value).splitlines())
