"""What a command that read a log prints when it is done."""

import os
import shlex
from pathlib import Path

from cfduck.cli.terminal import say, show_table
from cfduck.query.database import reading
from cfduck.reporting.verdict import verdict_text
from cfduck.runtime.engine import Engine, Row

TWO_DECIMALS = {"mean_rank": 2, "previous_k_overlap": 2, "baseline_overlap": 2, "share": 2}


def show_results(db: Path, command: str, html: Path | None) -> None:
    evaluated = command not in ("fit", "update")
    with reading(db) as engine:
        (run,) = engine.execute("SELECT * FROM cf.run")
        _show_data(engine, run)
        if evaluated:
            _show_evaluation(engine, run)
        say()
        for note in run["notes"]:
            say(f"Note: {note}")
        if command != "sweep":
            say(f"Stored: {run['method']}, {run['similarity']}, K = {run['k']}; {run['top']} items for each user.")
        if run["evaluation_is_stale"]:
            say(f"The evaluation is older than the data. To renew it: cfduck rerun {shlex.quote(_shown(db))}")
        say("Wrote " + " and ".join(_shown(path) for path in (db, html) if path) + ".")
        if evaluated:
            say()
            say(verdict_text(run, engine.execute("SELECT * FROM cf.verdict")[0]))


def _show_data(engine: Engine, run: Row) -> None:
    say(
        f"Read {run['rows_read']:,} rows of {', '.join(run['input'])}: {run['users']:,} users, "
        f"{run['items']:,} items, {run['interactions']:,} interactions."
    )
    if run["columns"]:
        say("Columns: " + ", ".join(f"{role} = {column}" for role, column in run["columns"].items()) + ".")
    for row in engine.execute("SELECT * FROM cf.left_out"):
        say(f"Left out of the {row['source']}: {row['rows']:,} ({row['reason']}).")


def _show_evaluation(engine: Engine, run: Row) -> None:
    say(
        f"Held out {run['split']}: {run['held_out_rows']:,} interactions of {run['evaluated_users']:,} users; "
        f"{run['training_rows']:,} left for training."
    )
    if run["cold_users"]:
        say(f"{run['cold_users']:,} of those users are cold: they have no earlier history, and get the fallback.")
    titles = {
        "trials": "The best trials, on validation rows",
        "sweep": f"Sweep, top {run['evaluated_top']}",
        "sparsity_sweep": "Sparsity sweep of the chosen setting",
        "rating_sweep": "Rating prediction, each model at its best K",
    }
    stored = engine.tables("cf")
    for table, title in titles.items():
        if table in stored:
            show_table(engine.rows(f"terminal/{table}"), title, TWO_DECIMALS)


def _shown(path: Path) -> str:
    here = Path(os.path.realpath(Path.cwd()))
    return str(path.relative_to(here) if path.is_relative_to(here) else path)
