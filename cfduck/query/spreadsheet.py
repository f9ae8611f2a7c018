"""Keeps text as text in a CSV that a spreadsheet will open."""

from cfduck.runtime.engine import Engine
from cfduck.runtime.scope import Scope
from cfduck.runtime.sqltext import Sql, identifier


def guarded(engine: Engine, sql: str, **parameters: object) -> str:
    """`sql` with every id and name that a spreadsheet would run or change written so that it stays text."""

    def guard(name: str) -> str:
        return Scope(engine).sql("spreadsheet_text", cell=Sql(identifier(name))).removeprefix("SELECT ")

    replaced = [
        f"{guard(name)} AS {identifier(name)}"
        for name in engine.columns(f"({sql})", **parameters)
        if name.endswith(("_id", "name"))
    ]
    return f"SELECT * REPLACE ({', '.join(replaced)}) FROM ({sql})" if replaced else sql
