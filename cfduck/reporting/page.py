"""Renders the report."""

from cfduck.engine import Engine


def render(engine: Engine) -> str:
    return '<meta name="generator" content="cfduck">'
