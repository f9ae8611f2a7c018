"""Writes docs/reference.md from the comments stored in a database that has every table and macro."""

import re
import tempfile
from pathlib import Path

import duckdb
import pandas as pd

import cfduck
from cfduck.store.comments import MARK

PAGE = Path(__file__).parents[2] / "docs" / "reference.md"
OPENING = """# Reference

Generated from the comments stored in the database. Ids are `BIGINT` or `VARCHAR`,
[as the log has them](inputs.md#values).
A macro's arguments after the ids are named, as in `top := 5`."""


def page(folder):
    pairs = pd.DataFrame(
        [(user, item, item) for user in range(3) for item in range(5)], columns=["user", "item", "position"]
    )
    log = pairs.assign(order=pairs["item"], rating=3, quantity=1, value=2, count=2, event="view", segment="all")
    roles = {role: role for role in log.columns}
    db = cfduck.tune(log, db=folder / "all.duckdb", trials=1, **roles)
    with duckdb.connect(db.path, read_only=True) as connection:

        def public(listing, name, detail="NULL"):
            found = f"SELECT {name}, comment, {detail} FROM duckdb_{listing}() WHERE schema_name = 'cf'"
            rows = connection.execute(found).fetchall()
            return [(n, text.removesuffix(MARK), more) for n, text, more in rows if not text.startswith("Internal")]

        parts = [OPENING, "## Macros"]
        for name, text, parameters in sorted(public("functions", "function_name", "parameters")):
            parts += [f"### `cf.{name}({', '.join(parameters)})`", text]
        parts.append("## Tables")
        columns = public("columns", "column_name", "table_name")
        for table, text, _ in sorted(public("tables", "table_name") + public("views", "view_name")):
            lines = [f"| `{name}` | {_escaped(meaning)} |" for name, meaning, of in columns if of == table]
            parts += [f"### `cf.{table}`", text, "\n".join(["| Column | Meaning |", "|---|---|", *lines])]
    return "\n\n".join(parts) + "\n"


def _escaped(text):
    return re.sub(r"([*|])", r"\\\1", text)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        PAGE.write_text(page(Path(scratch)), encoding="utf-8")
