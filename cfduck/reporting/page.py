"""Renders the report: the sections' figures in the templates under reports/."""

import json
import re
import shlex
from collections.abc import Callable
from functools import cache, partial
from importlib.resources import files
from typing import Any

import jinja2

from cfduck.reporting import formats, scales
from cfduck.reporting.sections import SECTIONS, read_figures
from cfduck.reporting.verdict import Wording
from cfduck.runtime.engine import Engine
from cfduck.text import printable

FORMATS: tuple[Callable[..., str], ...] = (
    *(formats.count, formats.counted, formats.days, formats.decimal, formats.plain, formats.day, formats.short_day),
    *(formats.percent, formats.round_percent, formats.points, formats.signed_points, formats.round_points),
    *(formats.band_name, formats.method_name, formats.family_name, formats.sentence_case),
)
LONGEST_NAME = 100


def render(engine: Engine, database_name: str) -> str:
    """The report of the engine's current database. The same database gives the same text."""
    figures = read_figures(engine)
    words = Wording(figures)
    return (
        _environment()
        .get_template("page.html.j2")
        .render(
            sections=[section for section in SECTIONS if section.name in figures],
            figures=figures,
            run=words.run,
            verdict=words.verdict,
            words=words,
            database=database_name,
        )
    )


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_asset),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        # Constant folding takes longer than one rendering saves.
        optimized=False,
    )
    filters = {function.__name__: partial(_formatted, function) for function in FORMATS}
    environment.filters |= filters | {"clipped": _clipped, "typeset": _typeset, "from_json": json.loads}
    environment.filters["shell_word"] = shlex.quote
    environment.globals |= {"asset": _asset, "formats": filters, "scales": scales}
    return environment


def _asset(name: str) -> str:
    return files("cfduck.reports").joinpath(name).read_text(encoding="utf-8")


def _formatted(function: Callable[..., str], value: Any, *arguments: Any) -> str:
    return "\N{EN DASH}" if value is None else _typeset(function(value, *arguments))


def _typeset(text: str) -> str:
    """Our own words with true minus signs, and no line break inside a value of K."""
    return re.sub(r"(?<!\w)-(?=\d)", "\N{MINUS SIGN}", text).replace("K = ", "K\xa0=\xa0")


def _clipped(value: object, length: int = LONGEST_NAME) -> str:
    """A user's text, short enough for the page."""
    text = str(value)
    return printable(text[:length]) + ("\N{HORIZONTAL ELLIPSIS}" if len(text) > length else "")
