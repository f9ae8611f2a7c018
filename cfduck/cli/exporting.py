"""The command that writes lists to a file."""

from typing import Any

import click

from cfduck import api
from cfduck.cli.grouped import GroupedCommand
from cfduck.cli.terminal import caught_notes, say, show_notes

EXAMPLE = "Example: cfduck export orders.duckdb mailing.csv --top 5 --allow-file stock.csv --max-per-category 2"


@click.command("export", GroupedCommand, epilog=EXAMPLE)
@click.argument("db")
@click.argument("file")
def export(db: str, file: str, **options: Any) -> None:
    """Write the recommendations, or a filtered mailing, as .csv or .parquet."""
    with caught_notes() as notes:
        path = api.export(db, file, **options)
    show_notes(notes)
    say(f"Wrote {path}.")
