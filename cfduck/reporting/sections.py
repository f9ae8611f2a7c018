"""The report's sections. `name` has the query sql/report/name_section.sql and reports/sections/name.html.j2."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from cfduck.runtime import graph
from cfduck.runtime.engine import Engine, Row

# The rows of each section that has any, by its name.
Figures = dict[str, list[Row]]


@dataclass(frozen=True)
class Section:
    """`needs` are the tables of cf, or table.columns, without which the section is left out."""

    name: str
    part: Literal["opening", "findings", "details"]
    label: str
    question: str
    needs: tuple[str, ...]

    @property
    def query(self) -> str:
        return graph.file(f"{self.name}_section").text.strip()


SECTIONS = (
    Section("verdict", "opening", "Verdict", "", ("verdict", "sweep")),
    Section("advice", "opening", "What to do next", "", ("backtest", "user_groups")),
    Section("contenders", "opening", "The lists compared", "", ("contenders",)),
    Section("periods", "opening", "By period", "", ("backtest",)),
    Section("examples", "findings", "Examples", "What do the lists offer?", ("recommendations.because_item_id",)),
    Section("history", "findings", "History", "Who gains?", ("history_results",)),
    Section("segments", "findings", "Segments", "Which segments gain?", ("segment_results",)),
    Section("tested", "findings", "Not tested", "Who could not be tested?", ("user_groups",)),
    Section("lists", "findings", "Stored lists", "What is in the stored lists?", ("recommendations",)),
    Section("data", "findings", "Data", "What data went in?", ("left_out", "choices")),
    Section("measures", "details", "Measures", "How was it measured?", ("contenders",)),
    Section("choosing", "details", "Choosing", "How was the setting chosen?", ("sweep.behind",)),
    Section("trials", "details", "Tuning", "What did the search try?", ("trials.users",)),
    Section("k", "details", "Neighbourhood", "Does the number of neighbours matter?", ("sweep.behind",)),
    Section("coverage", "details", "Variety", "Would another setting show more items?", ("sweep.behind",)),
    Section("popularity", "details", "Popularity", "Do the lists favour bestsellers?", ("popularity_bias",)),
    Section("sparsity", "details", "Less data", "What if there were less data?", ("sparsity_sweep", "contenders")),
    Section("ratings", "details", "Ratings", "How well are ratings predicted?", ("rating_sweep",)),
    Section("neighbours", "details", "Similar items", "Which items go together?", ("item_neighbours",)),
    Section("run", "details", "Reproduce", "How can this be reproduced?", ("run",)),
)


def section(name: str) -> Section:
    for each in SECTIONS:
        if each.name == name:
            return each
    raise LookupError(f"The report has no section called {name}.")


def read_figures(engine: Engine, sections: Iterable[Section] = SECTIONS) -> Figures:
    """Run the queries that the engine's current database has the tables and columns for."""
    columns = engine.execute(
        "SELECT table_name, column_name FROM duckdb_columns() "
        "WHERE database_name = current_database() AND schema_name = 'cf'"
    )
    stored = {name for row in columns for name in (row["table_name"], ".".join(row.values()))}
    return {
        each.name: [{column: _defined(value) for column, value in row.items()} for row in rows]
        for each in sections
        if stored.issuperset(each.needs) and (rows := engine.execute(each.query))
    }


def _defined(value: Any) -> Any:
    """A ratio with nothing to divide by is as unknown as a NULL."""
    return None if isinstance(value, float) and not math.isfinite(value) else value
