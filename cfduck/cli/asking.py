"""The commands that read a finished database."""

import csv
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from cfduck import api
from cfduck.cli.terminal import say, show_table
from cfduck.query.database import reading
from cfduck.query.questions import Question
from cfduck.query.spreadsheet import guarded
from cfduck.text import printable


def _ids(name: str, text: str) -> Callable[[Any], Any]:
    """A repeatable flag for ids separated by commas or lines, quoted as in a CSV where they hold one."""

    def split(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> list[str] | None:
        lines = [line for text in given for line in text.splitlines()]
        return [one for row in csv.reader(lines, skipinitialspace=True) for one in row] if given else None

    return click.option(name, metavar="ID,...", multiple=True, callback=split, help=text)


DB = click.argument("db", type=Path)
TOP = click.option("--top", metavar="N", help="The length of the list. Default: as stored.")
ALLOW = _ids("--allow", "Only these items.")
DENY = _ids("--deny", "Not these items.")
CATEGORY = click.option("--category", metavar="NAME", help="Only items of this category.")
REPEATS = click.option(
    "--repeats/--no-repeats", default=None, help="Allow items chosen before. Default: as fitted; for a basket, no."
)
IGNORE = _ids("--ignore", "Disregard these items of the history.")
FORMAT = click.option("--format", "form", type=click.Choice(["table", "csv", "json"]), default="table")


@click.command(epilog="Example: cfduck recommend demo.duckdb 20001 --top 3")
@DB
@click.argument("user", required=False)
@_ids("--basket", "Recommend for these items, in place of a user.")
@TOP
@ALLOW
@DENY
@CATEGORY
@REPEATS
@IGNORE
@FORMAT
def recommend(db: Path, form: str, user: str | None, basket: list[str] | None, **controls: Any) -> None:
    """List the recommendations for a user, or for a basket."""
    if (user is None) == (basket is None) or (basket is not None and controls["ignore"] is not None):
        raise click.UsageError("Give either a USER, with any --ignore, or a --basket.")
    if user is None:
        _answer(db, form, Question("recommend_for", {"basket": basket} | controls))
    else:
        _answer(db, form, Question("recommend", {"user": user} | controls))


@click.command(epilog="Example: cfduck similar demo.duckdb 3")
@DB
@click.argument("item")
@click.option("--users", is_flag=True, help="ITEM is a user: list similar users.")
@TOP
@ALLOW
@DENY
@CATEGORY
@click.option("--min-overlap", metavar="N", help="Show no pair that shares fewer users or items.")
@FORMAT
def similar(db: Path, form: str, item: str, users: bool, **controls: Any) -> None:
    """List the items most often chosen with an item."""
    if users and any(controls[name] is not None for name in ("allow", "deny", "category")):
        raise click.UsageError("--allow, --deny and --category filter items, so they do not go with --users.")
    side = "user" if users else "item"
    _answer(db, form, Question(f"similar_{side}s", {side: item} | controls))


@click.command(epilog="Example: cfduck together orders.duckdb 22423")
@DB
@click.argument("item")
@TOP
@ALLOW
@DENY
@CATEGORY
@click.option("--min-overlap", metavar="N", help="Show no pair that shares fewer orders.")
@FORMAT
def together(db: Path, form: str, **arguments: Any) -> None:
    """List the items that share most orders with an item."""
    _answer(db, form, Question("bought_together", arguments))


@click.command(epilog="Example: cfduck audience demo.duckdb 3 --top 20")
@DB
@click.argument("item")
@click.option("--top", metavar="N", help="How many users. Default: 100.")
@click.option("--repeats/--no-repeats", default=None, help="Start with those who have the item. Default: as fitted.")
@FORMAT
def audience(db: Path, form: str, **arguments: Any) -> None:
    """List the users who are most likely to choose an item."""
    _answer(db, form, Question("audience", arguments))


@click.command(epilog="Example: cfduck explain demo.duckdb 20001 0")
@DB
@click.argument("user")
@click.argument("item")
@REPEATS
@IGNORE
@FORMAT
def explain(db: Path, form: str, **arguments: Any) -> None:
    """Break a recommendation into the items or neighbours behind it."""
    _answer(db, form, Question("explain", arguments))


@click.command(epilog="Example: cfduck predict ratings.duckdb 1 31")
@DB
@click.argument("user")
@click.argument("item")
@FORMAT
def predict(db: Path, form: str, **arguments: Any) -> None:
    """Predict a user's rating of an item."""
    _answer(db, form, Question("predict", arguments))


@click.command(epilog="Example: cfduck report demo.duckdb")
@DB
@click.option("--html", metavar="PATH", help="The report. Default: beside the database, as .html.")
def report(db: Path, html: str | None) -> None:
    """Write the report from the database alone."""
    say(f"Wrote {api.report(db, html)}.")


def _answer(db: Path, form: str, question: Question) -> None:
    with reading(db) as engine:
        for notice in question.check(engine):
            say(f"cfduck: {notice}", err=True)
        sql = guarded(engine, question.sql, **question.parameters) if form == "csv" else question.sql
        rows = engine.execute(sql, **question.parameters)
        if form == "csv":
            writer = csv.writer(sys.stdout, lineterminator="\n")
            writer.writerow(rows[0] if rows else engine.columns(f"({sql})", **question.parameters))
            shown = printable if sys.stdout.isatty() else str
            writer.writerows([shown(cell) if isinstance(cell, str) else cell for cell in row.values()] for row in rows)
        elif form == "json":
            click.echo(json.dumps(rows, indent=2))
        else:
            show_table(rows)
