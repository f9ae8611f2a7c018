"""What the user can say about the inputs."""

import io
import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, Union

from cfduck.config.options import Options, number, one_of, option, several, switch
from cfduck.errors import CfduckError

if TYPE_CHECKING:
    import pandas as pd

PathLike: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = Union[PathLike, "pd.DataFrame", Sequence[Union[PathLike, "pd.DataFrame"]]]
Origin: TypeAlias = Union[Path, "pd.DataFrame"]

# Weights are summed as decimals with six places.
SMALLEST_WEIGHT = 1e-6
LARGEST_WEIGHT = 1e6


def origins(source: Source | None) -> list[Origin]:
    """The files and DataFrames that `source` stands for. A file named twice is read once."""
    if source is None:
        return []
    pandas = sys.modules.get("pandas")
    found: dict[str | int, Origin] = {}
    for one in source if isinstance(source, Sequence) and not isinstance(source, str) else [source]:
        if pandas and isinstance(one, pandas.DataFrame):
            found[id(one)] = one
        elif isinstance(one, str | os.PathLike) and "\0" not in str(one):
            path = Path(os.path.expanduser(one))  # noqa: PTH111  Path.expanduser raises on a name such as ~old.csv
            found[os.path.realpath(path)] = path
        else:
            raise CfduckError(f"Cannot read this {type(one).__name__}. Give paths or pandas DataFrames.")
    return list(found.values())


def _weights(given: Any) -> tuple[tuple[str, float], ...]:
    if isinstance(given, str):
        given = [entry.rsplit("=", 1) for entry in given.split(",")]
    weights: dict[str, float] = {}
    for entry in given.items() if isinstance(given, Mapping) else given:
        if len(entry) != 2:
            raise ValueError("write it like view=1,cart=3,purchase=5")
        event, weight = str(entry[0]).strip().lower(), number(0, LARGEST_WEIGHT)(entry[1])
        if 0 < weight < SMALLEST_WEIGHT:
            raise ValueError(f"give 0 or a weight of at least {SMALLEST_WEIGHT:f}")
        if weights.setdefault(event, weight) != weight:
            raise ValueError(f"{event!r} has two weights")
    return tuple(weights.items())


def _encoding(given: Any) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(), str(given)).encoding
    except LookupError:
        raise ValueError("give an encoding such as utf-8, cp1252 or shift_jis") from None


def _ids(given: Any) -> tuple[str, ...]:
    return () if isinstance(given, list | tuple) and not given else several(lambda one: str(one).strip())(given)


def _column(holds: str) -> Any:
    return option(None, "COLUMN", f"The column of {holds}.", str)


@dataclass(frozen=True)
class Reading(Options):
    """How to read the inputs. Each is needed only where the files leave doubt."""

    user: str | None = _column("user ids")
    item: str | None = _column("item ids")
    time: str | None = _column("times, or none")
    rating: str | None = _column("ratings, or none")
    quantity: str | None = _column("quantities, or none; rows with zero or less are left out")
    event: str | None = _column("event types, for --event-weights")
    event_weights: tuple[tuple[str, float], ...] = option(
        (), "TYPE=WEIGHT,...", "Such as view=1,cart=3,purchase=5; 0 leaves a type out.", _weights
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
        None, "point|comma", "The decimal mark of ratings such as 1,234.", one_of(("point", "comma"))
    )
    encoding: str | None = option(None, "NAME", "The encoding of text files. Default: detected.", _encoding)
    no_header: bool = switch("The log has no header line; its columns are named 1, 2, 3...")


def input_paths(log: Source, reading: Reading) -> list[Path]:
    """Every file that loading will read."""
    every = [*origins(log), *origins(reading.test), *origins(reading.items)]
    return list(dict.fromkeys(origin for origin in every if isinstance(origin, Path)))
