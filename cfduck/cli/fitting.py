"""The commands that fit."""

from collections.abc import Callable
from typing import Any

import click

from cfduck import api
from cfduck.cli.grouped import GroupedCommand
from cfduck.cli.summary import show_results
from cfduck.cli.terminal import caught_notes, say, show_notes
from cfduck.config.job import Job
from cfduck.query.database import Database, reading
from cfduck.runtime.engine import Row

LOGS = click.argument("log", nargs=-1, required=True)


def _command(function: Callable[..., Database], example: str) -> click.Command:
    def call(**options: Any) -> None:
        logs = [list(options.pop("log"))] if "log" in options else []
        database = function(*logs, **options)
        job = Job.of(function.__name__, logs[0] if logs else None, options)
        show_results(database.path, job.command, job.html)

    takes_log = function is not api.demo
    decorate = click.command(function.__name__, GroupedCommand, help=function.__doc__, epilog=f"Example: {example}")
    return decorate(LOGS(call) if takes_log else call)


demo = _command(api.demo, "cfduck demo --subscribers 10000")
run = _command(api.run, "cfduck run orders.csv --items products.csv")
sweep = _command(api.sweep, "cfduck sweep orders.csv --db trial.duckdb --methods item --k 10,50")
fit = _command(api.fit, "cfduck fit orders.csv --methods item --k 100")
tune = _command(api.tune, "cfduck tune orders.csv --trials 40")


@click.command("update", GroupedCommand, help=api.update.__doc__, epilog="Example: cfduck update orders.duckdb new.csv")
@click.argument("db")
@LOGS
def update(db: str, log: tuple[str, ...], **options: Any) -> None:
    before = _last_run(api.open(db))
    with caught_notes() as notes:
        database = api.update(db, list(log), **options)
    if _last_run(database) == before:
        show_notes(notes)
        say(f"Added nothing: there is no row that {database.path.name} lacks. Nothing changed.")
    else:
        show_results(database.path, "update", None)


@click.command("rerun", GroupedCommand, help=api.rerun.__doc__, epilog="Example: cfduck rerun orders.duckdb")
@click.argument("db")
def rerun(db: str, **options: Any) -> None:
    database = api.rerun(db, **options)
    show_results(database.path, "rerun", Job.of("rerun", None, options).on(db).html)


def _last_run(database: Database) -> list[Row]:
    with reading(database.path) as engine:
        return engine.execute("SELECT * FROM cf.run")
