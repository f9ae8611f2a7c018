"""Collaborative filtering that analysts can query."""

from cfduck.api import (
    audience,
    demo,
    explain,
    export,
    fit,
    open,
    predict,
    recommend,
    report,
    rerun,
    run,
    similar,
    sweep,
    together,
    tune,
    update,
)
from cfduck.errors import CfduckError, CfduckWarning
from cfduck.query.database import Database
from cfduck.version import __version__

__all__ = [
    "CfduckError",
    "CfduckWarning",
    "Database",
    "__version__",
    "audience",
    "demo",
    "explain",
    "export",
    "fit",
    "open",
    "predict",
    "recommend",
    "report",
    "rerun",
    "run",
    "similar",
    "sweep",
    "together",
    "tune",
    "update",
]
