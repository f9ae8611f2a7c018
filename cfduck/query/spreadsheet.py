"""Keeps text as text in a CSV that a spreadsheet will open."""

from cfduck.runtime.engine import Engine
from cfduck.runtime.statements import filled, identifier, statement


def guarded(engine: Engine, sql: str, **parameters: object) -> str:
    """`sql` with every id and name that a spreadsheet would run or change written so that it stays text."""
    guard = statement("publish/spreadsheet_text").removeprefix("SELECT ")
    replaced = [
        f"{filled(guard, {}, cell=identifier(name))} AS {identifier(name)}"
        for name in engine.columns(f"({sql})", **parameters)
        if name.endswith(("_id", "name"))
    ]
    return f"SELECT * REPLACE ({', '.join(replaced)}) FROM ({sql})" if replaced else sql
