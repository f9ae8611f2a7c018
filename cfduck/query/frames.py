"""Shows the caller's DataFrames to a query of their own."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any

import duckdb

from cfduck.runtime.engine import Engine
from cfduck.runtime.sqltext import identifier


@contextmanager
def as_tables(engine: Engine, query: str, keywords: Mapping[str, Any], variables: Mapping[str, Any]) -> Iterator[None]:
    """Meanwhile the frames among `keywords` are tables, and so are the `variables` that the query reads and lacks."""
    frames = {name: value for name, value in keywords.items() if _is_frame(value)}
    with ExitStack() as cleanup:
        for name, frame in frames.items():
            _show(engine, name, frame, cleanup)
        if offered := {name for name, value in variables.items() if _is_frame(value)}:
            present = {name.lower() for name in (*engine.tables("main"), *frames)}
            for name in offered & _words(query):
                if name.lower() not in present:
                    _show(engine, name, variables[name], cleanup)
        yield


def _is_frame(value: Any) -> bool:
    return hasattr(type(value), "__arrow_c_stream__") and hasattr(value, "columns")


def _words(query: str) -> set[str]:
    text = query.encode()
    starts = [start for start, _ in duckdb.tokenize(query)]
    return {
        text[start:end].decode().strip().strip('"') for start, end in zip(starts, [*starts[1:], None], strict=False)
    }


def _show(engine: Engine, name: str, frame: Any, cleanup: ExitStack) -> None:
    import pandas as pd

    if isinstance(frame, pd.DataFrame):
        cleanup.enter_context(engine.registered(name, frame))
        return
    # A stream can be read only once.
    with engine.registered("cfduck_stream", frame.__arrow_c_stream__()):
        engine.execute(f"CREATE TEMP TABLE {identifier(name)} AS FROM cfduck_stream")
    cleanup.callback(engine.execute, f"DROP TABLE temp.{identifier(name)}")
