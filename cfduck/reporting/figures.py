"""Runs the queries under sql/report that the database has the tables for."""

import math
from typing import Any

from cfduck.runtime.engine import Engine, Row

# Each query, and the table without which it has nothing to read.
QUERIES = {
    "run": "run",
    "data": "run",
    "verdict": "verdict",
    "accuracy": "sweep",
    "overlap": "sweep",
    "coverage": "sweep",
    "chosen": "sweep",
    "popularity": "popularity_bias",
    "history": "history_results",
    "sparsity": "sparsity_sweep",
    "ratings": "rating_sweep",
    "trials": "trials",
    "neighbours": "item_neighbours",
    "model": "recommendations",
    "stored": "recommendations",
}


def read_figures(engine: Engine) -> dict[str, list[Row]]:
    """The rows of each query that can run, by its name."""
    tables = set(engine.tables("cf"))
    names = [name for name, table in QUERIES.items() if table in tables]
    # It reads every stored list, and only stands in for a verdict.
    if "verdict" in tables and "stored" in names:
        names.remove("stored")
    return {
        name: [{column: _defined(value) for column, value in row.items()} for row in engine.rows(f"report/{name}")]
        for name in names
    }


def _defined(value: Any) -> Any:
    """A ratio with nothing to divide by is as unknown as a NULL."""
    return None if isinstance(value, float) and not math.isfinite(value) else value
