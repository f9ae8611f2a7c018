"""The command that writes lists to a file."""

import warnings
from typing import Any

import click

from cfduck import api
from cfduck.cli.grouped import GroupedCommand
from cfduck.cli.terminal import say
from cfduck.errors import CfduckWarning

EXAMPLE = "Example: cfduck export orders.duckdb mailing.csv --top 5 --allow-file stock.csv --max-per-category 2"


@click.command("export", GroupedCommand, epilog=EXAMPLE)
@click.argument("db")
@click.argument("file")
def export(db: str, file: str, **options: Any) -> None:
    """Write the recommendations, or a filtered mailing, as .csv or .parquet."""
    with warnings.catch_warnings(record=True, category=CfduckWarning, action="always") as caught:
        path = api.export(db, file, **options)
    for warning in caught:
        if warning.category is CfduckWarning:
            say(f"Note: {warning.message}")
    say(f"Wrote {path}.")
