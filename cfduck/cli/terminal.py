"""Prints tables and text. Users' text is shown, never obeyed."""

import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import click

from cfduck.errors import CfduckWarning
from cfduck.text import printable

UNLIMITED_WIDTH = 100_000


def say(text: str = "", *, err: bool = False) -> None:
    click.echo(printable(text), err=err)


def show_notes(notes: Iterable[str]) -> None:
    for note in notes:
        say(f"Note: {note}")


@contextmanager
def caught_notes() -> Iterator[list[str]]:
    """Yields a list that ends up with the notes that a public function gives as warnings."""
    notes: list[str] = []
    with warnings.catch_warnings(record=True, category=CfduckWarning, action="always") as caught:
        yield notes
    notes += [str(warning.message) for warning in caught if warning.category is CfduckWarning]


def show_table(rows: Sequence[Mapping[str, Any]], title: str = "", decimals: Mapping[str, int] | None = None) -> None:
    """Print rows, leaving out columns that are empty throughout. A cell is never cut short."""
    from rich import box, console, table, text

    names = [name for name in (rows[0] if rows else ()) if any(row[name] is not None for row in rows)]
    grid = table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name in names:
        is_text = any(isinstance(row[name], str) for row in rows)
        grid.add_column(name.replace("_", "\n") if title else name, justify="left" if is_text else "right")
    for row in rows:
        grid.add_row(*(text.Text(_cell(row[name], (decimals or {}).get(name, 4))) for name in names))
    if title:
        say()
        say(title)
    if rows:
        # Given a width alone, a dumb terminal would still be 80 wide.
        console.Console(file=sys.stdout, width=UNLIMITED_WIDTH, height=len(rows)).print(grid)
    else:
        say("Nothing to show.")


def _cell(value: Any, decimals: int) -> str:
    if value is None:
        return ""
    return f"{value:.{decimals}f}" if isinstance(value, float) else printable(str(value))
