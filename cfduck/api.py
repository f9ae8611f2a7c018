"""The public functions. Each command wraps the one of the same name, and their options are the same.

The steps are imported only when called, so that a question to a finished database starts quickly.
"""

import warnings
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from inspect import signature
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from cfduck.config import keywords
from cfduck.config.keywords import PathLike, spelt_out
from cfduck.config.options import expanded
from cfduck.errors import CfduckError, CfduckWarning
from cfduck.query.database import Database, Ids, reading

if TYPE_CHECKING:
    import pandas as pd

    from cfduck.load import Source


@spelt_out
def run(log: "Source", **options: Unpack[keywords.Run]) -> Database:
    """Choose a setting, judge it on what other users chose later, fit it on all rows, and write the report."""
    return _execute("run", log, options)


@spelt_out
def tune(log: "Source", **options: Unpack[keywords.Tune]) -> Database:
    """As `run`, but search for the setting in place of a fixed grid."""
    return _execute("tune", log, options)


@spelt_out
def sweep(log: "Source", **options: Unpack[keywords.Sweep]) -> Database:
    """Compare the settings and the baselines exactly, on all users, and fit nothing."""
    return _execute("sweep", log, options)


@spelt_out
def fit(log: "Source", **options: Unpack[keywords.Fit]) -> Database:
    """Fit one setting on all rows, with no evaluation. The default is item-based cosine with K = 100."""
    return _execute("fit", log, options)


@spelt_out
def demo(**options: Unpack[keywords.Demo]) -> Database:
    """Run the reference study on generated data."""
    return _execute("demo", None, options)


@spelt_out
def update(db: PathLike, log: "Source", **options: Unpack[keywords.Update]) -> Database:
    """Add new events to a database and refit its stored setting."""
    return _execute("update", log, options, db)


@spelt_out
def rerun(db: PathLike, **options: Unpack[keywords.Rerun]) -> Database:
    """Compare the settings again on the rows that a database holds, fit the best, and write the report.

    An option that is not given is as it was, whatever its usual default.
    """
    return _execute("rerun", None, options, db)


@spelt_out
def recommend(
    db: PathLike, user: Any = None, *, basket: Any = None, **controls: Unpack[keywords.ListControls]
) -> "pd.DataFrame":
    """The list for a user or a basket, as `Database.recommend` and `Database.recommend_for` give it."""
    if (user is None) == (basket is None):
        raise CfduckError("Give either a user or a basket.")
    if user is None:
        return _ask(Database(_path(db)).recommend_for, basket, controls)
    return _ask(Database(_path(db)).recommend, user, controls)


@spelt_out
def similar(
    db: PathLike, item: Any, *, users: bool = False, **controls: Unpack[keywords.SimilarControls]
) -> "pd.DataFrame":
    """An item's nearest items, or with `users` a user's nearest users."""
    database = Database(_path(db))
    return _ask(database.similar_users if users else database.similar_items, item, controls)


def audience(db: PathLike, item: Any, *, top: int | None = None, repeats: bool | None = None) -> "pd.DataFrame":
    """The users who are most likely to choose an item, as `Database.audience` gives them."""
    return Database(_path(db)).audience(item, top, repeats=repeats)


@spelt_out
def together(db: PathLike, item: Any, **controls: Unpack[keywords.SimilarControls]) -> "pd.DataFrame":
    """The items that share most orders with an item, as `Database.bought_together` gives them."""
    return _ask(Database(_path(db)).bought_together, item, controls)


def explain(db: PathLike, user: Any, item: Any, *, repeats: bool | None = None, ignore: Ids = None) -> "pd.DataFrame":
    """What is behind a recommendation, as `Database.explain` gives it."""
    return Database(_path(db)).explain(user, item, repeats=repeats, ignore=ignore)


def predict(db: PathLike, user: Any, item: Any) -> "pd.DataFrame":
    """A predicted rating, as `Database.predict` gives it."""
    return Database(_path(db)).predict(user, item)


def report(db: PathLike, html: PathLike | None = None) -> Path:
    """Write the report from the database alone. Returns its path."""
    from cfduck.reporting import claim_report, draft_report

    with reading(_path(db)) as engine, ExitStack() as cleanup:
        path = claim_report(_path(db), _path(html) if html else None)
        draft_report(engine, path, cleanup, _path(db).name)()
    return path


@spelt_out
def export(db: PathLike, file: PathLike, **options: Unpack[keywords.Export]) -> Path:
    """Write the recommendations, or a mailing that is filtered before its top N, as .csv or .parquet.

    Returns the path. In a CSV, text that a spreadsheet would change or run is guarded, unless `plain`.
    """
    from cfduck.config.job import sorted_options
    from cfduck.query.exporting import export_lists

    for note in export_lists(_path(db), _path(file), **sorted_options("export", options)[1]):
        warnings.warn(str(note), CfduckWarning, stacklevel=2)
    return _path(file)


def open(db: PathLike) -> Database:
    """The tables and macros of a database, as DataFrames."""
    with reading(_path(db)):
        return Database(_path(db))


def _ask(method: Callable[..., "pd.DataFrame"], subject: Any, controls: Mapping[str, Any]) -> "pd.DataFrame":
    given = {name: value for name, value in controls.items() if value is not None}
    if unknown := given.keys() - signature(method).parameters.keys():
        raise CfduckError(f"{method.__name__} has no option {min(unknown)!r}.")
    return method(subject, **given)


def _execute(command: str, log: "Source | None", options: Mapping[str, Any], db: PathLike | None = None) -> Database:
    from cfduck import pipeline
    from cfduck.config.job import Job

    job = Job.of(command, log, options)
    if db is not None:
        job = job.on(db)
    for note in pipeline.execute(job):
        warnings.warn(str(note), CfduckWarning, stacklevel=3)
    return Database(job.db)


def _path(given: PathLike) -> Path:
    return expanded(given).resolve()
