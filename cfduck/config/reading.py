"""What the user can say about the inputs."""

import glob
import io
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, Union

from cfduck.config.options import Options, expanded, number, one_of, option, several, switch
from cfduck.errors import CfduckError

if TYPE_CHECKING:
    import pandas as pd


class ArrowRows(Protocol):
    """A Polars frame, an Arrow table or a DuckDB relation."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...


PathLike: TypeAlias = str | os.PathLike[str]
Frame: TypeAlias = Union["pd.DataFrame", ArrowRows]
Source: TypeAlias = PathLike | Frame | Sequence[PathLike | Frame]
Origin: TypeAlias = Path | Frame

# Weights are summed as decimals with six places.
SMALLEST_WEIGHT = 1e-6
LARGEST_WEIGHT = 1e6
# What a folder of exports may hold beside them: results, notes, and the bookkeeping of other programs.
NO_LOGS = (".duckdb", ".wal", ".html", ".md", ".crc", ".cfduck-tmp")


def origins(source: Source | None) -> list[Origin]:
    """The paths and frames that `source` names, each once."""
    if source is None:
        return []
    found: dict[str | int, Origin] = {}
    for one in source if isinstance(source, Sequence) and not isinstance(source, str) else [source]:
        if isinstance(one, str | os.PathLike) and "\0" not in str(one):
            path = expanded(one)
            found[os.path.realpath(path)] = path
        else:
            found[id(one)] = _frame(one)
    return list(found.values())


def _frame(given: Any) -> Any:
    polars = sys.modules.get("polars")
    if polars and isinstance(given, polars.LazyFrame):
        return given
    if not hasattr(given, "__arrow_c_stream__"):
        raise CfduckError(
            f"Cannot read this {type(given).__name__}. Give paths, pandas or Polars frames, Arrow tables or "
            "DuckDB relations."
        )
    return given


def is_pattern(path: Path) -> bool:
    """A file of that very name wins over the pattern."""
    return not path.exists() and glob.escape(str(path)) != str(path)


def files_of(path: Path) -> list[Path]:
    """The files that a path stands for: itself, those in a folder at any depth, or a pattern's matches."""
    if is_pattern(path):
        matches = map(Path, sorted(glob.glob(str(path), recursive=True)))  # noqa: PTH207  it may be absolute
        return list(dict.fromkeys(file for match in matches if _may_be_log(match) for file in files_of(match)))
    if not path.is_dir():
        return [path]
    if (path / "_delta_log").is_dir():
        raise CfduckError(f"{str(path)!r} is a Delta table, whose files hold deleted rows. Give it as a relation.")
    return [file for entry in sorted(path.iterdir()) if _may_be_log(entry) for file in files_of(entry)]


def _may_be_log(path: Path) -> bool:
    is_marker = path.name.startswith("_") and not path.suffix
    return not (is_marker or path.name.startswith((".", "~$")) or path.suffix.lower() in NO_LOGS)


def _weights(given: Any) -> tuple[tuple[str, float], ...]:
    if isinstance(given, str):
        given = [entry.rsplit("=", 1) for entry in given.split(",")]
    weights: dict[str, float] = {}
    for entry in given.items() if isinstance(given, Mapping) else given:
        if len(entry) != 2:
            raise ValueError("write it like view=1,cart=3,purchase=5")
        event, weight = str(entry[0]).strip().lower(), number(-LARGEST_WEIGHT, LARGEST_WEIGHT)(entry[1])
        if 0 < abs(weight) < SMALLEST_WEIGHT:
            raise ValueError(f"give 0 or a weight of at least {SMALLEST_WEIGHT:f}")
        if weights.setdefault(event, weight) != weight:
            raise ValueError(f"{event!r} has two weights")
    return tuple(weights.items())


def _encoding(given: Any) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(), str(given)).encoding
    except LookupError:
        raise ValueError("give an encoding such as utf-8, cp1252 or shift_jis") from None


def _none_or_several(parse_one: Callable[[Any], Any]) -> Callable[[Any], tuple[Any, ...]]:
    return lambda given: () if isinstance(given, list | tuple) and not given else several(parse_one)(given)


_ids = _none_or_several(lambda one: str(one).strip())
_markers = _none_or_several(number(-1e15, 1e15))


def _column(holds: str) -> Any:
    return option(None, "COLUMN", f"The column of {holds}.", str)


@dataclass(frozen=True)
class Reading(Options):
    """How to read the inputs. Each is needed only where the files leave doubt."""

    user: str | None = _column("user ids")
    item: str | None = _column("item ids")
    time: str | None = _column("times, or none")
    rating: str | None = _column("ratings, or none")
    unrated: tuple[float, ...] = option((), "X,...", "A rating that means 'not rated', such as 0.", _markers)
    quantity: str | None = _column("quantities, or none; a negative one is a return")
    order: str | None = _column("order, invoice or basket ids, or none")
    value: str | None = _column("each line's revenue or unit price, or none")
    count: str | None = _column("counts, such as plays or hours, or none")
    position: str | None = _column("places in each user's sequence, used where there are no times, or none")
    segment: str | None = _column("users' groups, such as the country")
    event: str | None = _column("event types, or none")
    event_weights: tuple[tuple[str, float], ...] = option(
        (), "TYPE=WEIGHT,...", "Such as view=1,cart=3,purchase=5. 0 leaves a type out; below 0 is a dislike.", _weights
    )
    skip_users: tuple[str, ...] = option((), "ID,...", "Leave these users out, such as a guest account.", _ids)
    skip_items: tuple[str, ...] = option((), "ID,...", "Leave these items out, such as postage.", _ids)
    table: str | None = option(None, "NAME", "The table or view to read when the log is a DuckDB file.", str)
    sheet: str | None = option(None, "NAME", "The sheet to read when the log is a workbook.", str)
    test: Source | None = option(None, "LOG", "A second log that holds the test rows.")
    test_table: str | None = option(None, "NAME", "The test log's table, view or sheet, if another.", str)
    items: Source | None = option(None, "CATALOGUE", "Item ids with names and categories.")
    items_table: str | None = option(None, "NAME", "The catalogue's table, view or sheet.", str)
    items_id: str | None = _column("item ids in the catalogue")
    item_name: str | None = _column("item names in the catalogue (without one, in the log), or none")
    item_category: str | None = _column("categories in the catalogue (without one, in the log), or none")
    date_order: str | None = option(
        None, "dmy|mdy|ymd", "How to read dates such as 03/04/24.", one_of(("dmy", "mdy", "ymd"))
    )
    decimal: str | None = option(
        None, "point|comma", "The decimal mark of numbers such as 1,234.", one_of(("point", "comma"))
    )
    encoding: str | None = option(
        None, "NAME", "The encoding of text files that are not UTF-8, such as cp1252.", _encoding
    )
    no_header: bool = switch("The log has no header line; its columns are named 1, 2, 3...")
    layout: str | None = option(
        None,
        "baskets|wide",
        "The log has a basket on each line, or a column for each item.",
        one_of(("baskets", "wide")),
    )


def input_paths(log: Source, reading: Reading) -> list[Path]:
    """Every file that loading will read."""
    every = [*origins(log), *origins(reading.test), *origins(reading.items)]
    return list(dict.fromkeys(file for origin in every if isinstance(origin, Path) for file in files_of(origin)))
