"""Rows that Python holds: a pandas or Polars frame, an Arrow table or a DuckDB relation."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

from cfduck.config.reading import Frame
from cfduck.load.columns import CLOCKS
from cfduck.load.roles import Role, key
from cfduck.load.table import Table, typed_table
from cfduck.load.wording import blamed_on
from cfduck.runtime.scope import Scope

if TYPE_CHECKING:
    import pandas as pd

LABEL = "DataFrame"


def open_frame(scope: Scope, frame: Frame, roles: Sequence[Role] | None, name: str, cleanup: ExitStack) -> Table:
    """Only the columns that may play one of `roles` are read; without roles, all."""
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(frame, pandas.DataFrame):
        return _open_pandas(scope, frame, roles, name, cleanup)
    rows: Any = frame
    # A stream can be read only once, and a relation's query should run only once. Whoever made it may raise anything.
    with blamed_on(LABEL, Exception):
        stream = (rows if hasattr(type(rows), "__arrow_c_stream__") else rows.collect()).__arrow_c_stream__()
        with scope.engine.registered(name, stream):
            copy = scope.new_table(name)
            scope.engine.execute(f"CREATE TABLE {copy} AS FROM {name}")
    return typed_table(scope, LABEL, copy.select)


def _open_pandas(scope: Scope, frame: Any, roles: Sequence[Role] | None, name: str, cleanup: ExitStack) -> Table:
    import pandas as pd

    if any(level is not None and level not in frame.columns for level in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    header = [str(column) for column in frame.columns]
    needed = {place for role in roles or () for group in role.groups(header) for place in group}
    needed |= {place for place, column in enumerate(header) if roles is None or key(column).endswith(CLOCKS)}
    columns = {f"c{place}": _plain(frame.iloc[:, place].reset_index(drop=True)) for place in needed}
    cleanup.enter_context(scope.engine.registered(name, pd.DataFrame(columns or {"none": pd.Series([0])}, copy=False)))
    cells = [f"c{place}" if place in needed else f"NULL AS c{place}" for place in range(len(header))]
    table = typed_table(scope, LABEL, f"SELECT {', '.join(cells or ['NULL'])} FROM {name}")
    table.header = header or [""]
    return table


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
