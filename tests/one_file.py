"""Runs one SQL file on a few literal rows."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache

import pytest

from cfduck.config import units
from cfduck.runtime import graph
from cfduck.runtime.engine import Engine
from cfduck.runtime.planner import EVERYTHING
from cfduck.runtime.scope import Scope
from cfduck.runtime.sqltext import Sql, literal

NO_TIME = Sql("NULL::TIMESTAMP")
NO_NUMBER = Sql("NULL::DOUBLE")


@dataclass(frozen=True)
class From:
    """The rows of another file, for an input whose form is no part of the meaning."""

    name: str


@dataclass(frozen=True)
class Rows:
    select: str


def day(number):
    return datetime(2026, 1, 1) + timedelta(number)


def rows(columns, *values, **constants):
    """rows("a, b", (1, 2), (3, 4), c=0) has two rows. One column needs no tuples, and no values give no rows."""
    tuples = [one if isinstance(one, tuple) else (one,) for one in values] or [(0,) * len(columns.split(","))]
    listed = ", ".join(f"({', '.join(map(literal, one))})" for one in tuples)
    added = "".join(f', {literal(value)} AS "{name}"' for name, value in constants.items())
    return Rows(f"SELECT *{added} FROM (VALUES {listed}) AS given ({columns}) WHERE {bool(values)}")


@cache
def root():
    engine = Engine.connect(threads=1)
    engine.execute(graph.functions())
    return Scope(engine).set(**units.PARAMETERS, **EVERYTHING)


def select(name, columns, /, **given):
    """The file's `columns`, sorted. Each keyword is a relation or a $parameter. Fractions compare to six digits."""
    relations = {key: one for key, one in given.items() if isinstance(one, Rows | From)}
    with root().child("test", **{key: one for key, one in given.items() if key not in relations}) as scope:
        for key, one in relations.items():
            table = scope.new_table(key)
            scope.write(table, one.select if isinstance(one, Rows) else scope.sql(one.name), is_new=True)
            scope.bind(**{key: table})
        return evaluated(f"SELECT {columns} FROM (\n{scope.sql(name)}\n) ORDER BY ALL")


def evaluated(sql):
    """Rows as tuples, or as values where there is one column."""
    found = [
        tuple(pytest.approx(one, rel=1e-6, abs=1e-9) if isinstance(one, float) else one for one in row)
        for row in root().engine.connection.execute(sql).fetchall()
    ]
    return [row[0] if len(row) == 1 else row for row in found]
