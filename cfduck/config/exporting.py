"""The options of `export`."""

from dataclasses import dataclass
from typing import Any

from cfduck.config.options import Options, option, switch, whole
from cfduck.config.reading import Source
from cfduck.config.settings import MAX_TOP


def _ids(given: Any) -> Any:
    return given.to_frame() if hasattr(type(given), "to_frame") else given


@dataclass(frozen=True)
class Mailing(Options):
    """Who gets what. The filters apply before the top N is taken."""

    top: int | None = option(None, "N", "The length of each list. Default: as stored.", whole(1, MAX_TOP))
    users: Source | None = option(None, "FILE", "Only these users.", _ids, repeatable=True)
    allow_file: Source | None = option(None, "FILE", "Only these items, such as those in stock.", _ids, repeatable=True)
    deny_file: Source | None = option(None, "FILE", "Not these items.", _ids, repeatable=True)
    exclude: Source | None = option(
        None, "FILE", "Not these pairs of user and item, such as an earlier mailing.", _ids, repeatable=True
    )
    max_per_category: int | None = option(
        None, "N", "The most items with the same category text on a list.", whole(1, 10**9)
    )
    table: str | None = option(None, "NAME", "The table or view to read where such a file is a DuckDB file.", str)
    sheet: str | None = option(None, "NAME", "The sheet to read where it is a workbook.", str)
    encoding: str | None = option(None, "NAME", "Its encoding where it is not UTF-8. Default: the log's.", str)

    @property
    def filters_items(self) -> bool:
        return any(one is not None for one in (self.allow_file, self.deny_file, self.exclude, self.max_per_category))


@dataclass(frozen=True)
class Writing(Options):
    """The file."""

    overwrite: bool = switch("Replace FILE if it exists.")
    plain: bool = switch("Write a CSV for programs: no guards for spreadsheets.")
