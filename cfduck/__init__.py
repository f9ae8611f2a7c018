"""Collaborative filtering that analysts can query."""

from cfduck.api import demo, export, fit, open, report, run, sweep, tune, update
from cfduck.database import Database
from cfduck.errors import CfduckError
from cfduck.version import __version__

__all__ = [
    "CfduckError",
    "Database",
    "__version__",
    "demo",
    "export",
    "fit",
    "open",
    "report",
    "run",
    "sweep",
    "tune",
    "update",
]
