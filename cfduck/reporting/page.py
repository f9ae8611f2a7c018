"""Renders the report: the figures, their charts and the templates under reports/."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files
from typing import Any

import jinja2

from cfduck.reporting import formats, result_charts, setting_charts, verdict
from cfduck.reporting.figures import read_figures
from cfduck.runtime.engine import Engine
from cfduck.runtime.statements import read

# The charts of each query's section.
CHARTS = {
    "verdict": result_charts.verdict,
    "data": result_charts.data,
    "accuracy": setting_charts.accuracy,
    "overlap": setting_charts.overlap,
    "coverage": setting_charts.coverage,
    "popularity": result_charts.popularity,
    "history": result_charts.history,
    "sparsity": result_charts.sparsity,
    "ratings": setting_charts.ratings,
    "trials": setting_charts.trials,
}
# These give our own words, and a dash for NULL.
OWN_FORMATS: dict[str, Callable[..., str]] = {
    "count": formats.count,
    "counted": formats.counted,
    "decimal": formats.decimal,
    "percent": formats.percent,
    "tick_percent": formats.tick_percent,
    "points": formats.points,
    "signed_points": formats.signed_points,
    "plain": lambda value: value if isinstance(value, str) else formats.tick(value),
    "band_name": formats.band_name,
    "method_name": formats.METHOD_NAMES.__getitem__,
    "setting_name": formats.setting_name,
    "sentence_case": formats.sentence_case,
    "day": lambda moment: f"{moment.day} {moment:%B %Y}",
}


def render(engine: Engine) -> str:
    """The report of the engine's current database. The same database gives the same text."""
    figures = read_figures(engine)
    charts = {
        name: draw(figures)
        for name, draw in CHARTS.items()
        if figures.get(name) and name not in ("accuracy", "overlap", "coverage", "trials")
    }
    return _environment().get_template("page.html.j2").render(figures=figures, charts=charts, run=figures["run"][0])


def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_asset),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        # Constant folding takes longer than one rendering saves.
        optimized=False,
    )
    environment.filters |= {name: partial(_formatted_as, name) for name in OWN_FORMATS}
    environment.filters |= {name: getattr(formats, name) for name in ("clipped", "anonymous", "anonymous_command")}
    environment.globals |= {
        "asset": _asset,
        "formatted_as": _formatted_as,
        "query_text": lambda name: read(f"report/{name}.sql").strip(),
        "headline": verdict.headline,
        "grounds": verdict.grounds,
    }
    return environment


def _asset(name: str) -> str:
    return files("cfduck.reports").joinpath(name).read_text(encoding="utf-8")


def _formatted_as(name: str, value: Any, *arguments: Any) -> str:
    return "\N{EN DASH}" if value is None else formats.typeset(OWN_FORMATS[name](value, *arguments))
