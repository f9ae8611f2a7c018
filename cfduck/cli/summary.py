"""What a command that read a log prints when it is done."""

import os
import shlex
from pathlib import Path

from cfduck.cli.terminal import say, show_notes, show_table
from cfduck.notes import left_out
from cfduck.query.database import reading
from cfduck.reporting.formats import counted
from cfduck.reporting.verdict import verdict_text
from cfduck.runtime.engine import Engine, Row
from cfduck.runtime.scope import Scope

TWO_DECIMALS = {"mean_rank": 2, "previous_k_overlap": 2, "baseline_overlap": 2, "share": 2}


def show_results(db: Path, command: str, html: Path | None) -> None:
    evaluated = command not in ("fit", "update")
    with reading(db) as engine:
        (run,) = engine.execute("SELECT * FROM cf.run")
        _show_data(engine, run)
        if evaluated:
            _show_evaluation(engine, run)
        say()
        show_notes(run["notes"])
        if command != "sweep":
            say(f"Stored: {_stored(run)}; {run['top']} items for each user.")
        if run["evaluation_is_stale"]:
            say(f"The evaluation is older than the data. To renew it: cfduck rerun {shlex.quote(_shown(db))}")
        say("Wrote " + " and ".join(_shown(path) for path in (db, html) if path) + ".")
        if evaluated:
            say()
            say(verdict_text(engine, shlex.quote(_shown(db))))


def _show_data(engine: Engine, run: Row) -> None:
    say(
        f"Read {run['rows_read']:,} rows of {', '.join(run['input'])}: {run['users']:,} users, "
        f"{run['items']:,} items, {run['interactions']:,} interactions."
    )
    if run["added_rows"] is not None:
        rows, users, items = (counted(run[f"added_{noun}s"], noun) for noun in ("row", "user", "item"))
        say(f"Added {rows}, {users} and {items}.")
    if run["columns"]:
        say("Columns: " + ", ".join(f"{role} = {column}" for role, column in run["columns"].items()) + ".")
    for row in engine.execute("SELECT * FROM cf.left_out"):
        say(left_out(row))


def _show_evaluation(engine: Engine, run: Row) -> None:
    (verdict,) = engine.execute("SELECT * FROM cf.verdict")
    say(
        f"Held out {run['split']}: {run['held_out_rows']:,} new interactions; {run['training_rows']:,} came before. "
        f"{run['evaluated_users']:,} users could be tested."
    )
    if run["cold_users"]:
        apart = ", and that period of theirs is not judged" if run["protocol"] == "backtest" else ""
        say(f"{run['cold_users']:,} users are cold: they had no history when first tested, so got the fallback{apart}.")
    if verdict["repeat_share"] and not run["repeats"]:
        say(f"{verdict['repeat_share']:.0%} of the later choices were repeats, which count only with --repeats.")
    titles = {
        "trials": "The best trials",
        "sweep": f"Choosing, on {run['choosing_users']:,} users: top {run['evaluated_top']}",
        "sparsity_sweep": "Sparsity sweep of the chosen setting",
        "rating_sweep": "Rating prediction, each model at its best K",
        "contenders": f"Judging, on {verdict['users']:,} users",
    }
    stored = engine.tables("cf")
    for table, title in titles.items():
        if table in stored:
            show_table(Scope(engine).rows(f"shown_{table}"), title, TWO_DECIMALS)


def _stored(run: Row) -> str:
    if run["k"] is None:
        return f"the baseline {run['method']}"
    trend = f", trend {run['trend']:g} days" if run["trend"] else ""
    return f"{run['method']}, {run['similarity']}, K = {run['k']}{trend}"


def _shown(path: Path) -> str:
    here = Path(os.path.realpath(Path.cwd()))
    return str(path.relative_to(here) if path.is_relative_to(here) else path)
