"""Writes one sheet of a workbook out as CSV, so that it is read like any other."""

import csv
import zipfile
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cfduck.errors import CfduckError
from cfduck.load.layout import HEAD_LINES
from cfduck.load.roles import Role, recognised
from cfduck.load.table import Sought
from cfduck.load.text import Text
from cfduck.load.wording import blamed_on
from cfduck.text import listed, shown

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

# A workbook is read into memory, so its unpacked size is capped.
LARGEST_WORKBOOK = 1_000_000_000


def sheet_as_text(
    path: Path, label: str, sought: Sought, roles: Sequence[Role], copy: Path
) -> tuple[Text, dict[int, str]]:
    """The copy, and for each column that has one a number that is too large to be exact."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    with blamed_on(label, CalamineError, zipfile.BadZipFile, NotImplementedError), path.open("rb") as file:
        if _unpacked_size(path) > LARGEST_WORKBOOK:
            raise CfduckError(f"{label} unpacks to over {LARGEST_WORKBOOK:,} bytes. Save it as CSV.")
        book = CalamineWorkbook.from_filelike(file)
        visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        named = [
            name for name in book.sheet_names if name.casefold() == (sought.given or sought.usual or "").casefold()
        ]
        if sought.given and not named:
            raise CfduckError(
                f"{label} has no sheet {shown(sought.given)}. Choose with {sought.flag} from: "
                f"{listed(book.sheet_names)}."
            )
        best = _best_sheets(book, named or visible, roles)
        if not best:
            raise CfduckError(f"{label} is empty. Give a sheet with a header and at least one row.")
        if len(best) > 1:
            raise CfduckError(f"{label} has several sheets. Choose with {sought.flag} from: {listed(list(best))}.")
        rows = best.popitem()[1].to_python(skip_empty_area=False)
    inexact: dict[int, str] = {}
    with copy.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(_texts(row, inexact) for row in rows)
    return Text(copy, len(rows), is_well_quoted=True), inexact


def _best_sheets(book: "CalamineWorkbook", names: list[str], roles: Sequence[Role]) -> dict[str, "CalamineSheet"]:
    """The sheets that name the most roles. One that cannot be read matters only if no other names them all."""
    from python_calamine import CalamineError

    sheets, failures = {}, []
    for name in names:
        try:
            sheets[name] = book.get_sheet_by_name(name, load_merged_cells=False)
        except CalamineError as failure:
            failures.append(failure)
    fits = {name: _fit(sheet, roles) for name, sheet in sheets.items() if sheet.height}
    best = max(fits.values(), default=0)
    if failures and best < sum(role.required for role in roles):
        raise failures[0]
    return {name: sheets[name] for name in fits if fits[name] == best}


def _texts(row: Sequence[Any], inexact: dict[int, str]) -> Iterator[str]:
    for place, value in enumerate(row):
        if isinstance(value, float) and abs(value) >= 2**53:
            inexact.setdefault(place, repr(value))
        yield _cell(value)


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
