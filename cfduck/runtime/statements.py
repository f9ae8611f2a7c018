"""Turns the files under sql/ into statements.

A file holds one SELECT. A header line `-- with: stage/a, stage/b` puts those files in front of it as
common table expressions named `a` and `b`; `stage/a as c` names one differently.
"""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

WITH_LINE = re.compile(r"^-- with: (.+)$", re.MULTILINE)
COMMENT_LINE = re.compile(r"^\s*--.*\n", re.MULTILINE)
RELATION = re.compile(r"\b((?:FROM|JOIN) )([a-z_]+)\b(?![.(])")
PARAMETER = re.compile(r"\$([A-Za-z_]\w*)")


def read(path: str) -> str:
    return files("cfduck.sql").joinpath(path).read_text(encoding="utf-8")


def relation_name(name: str) -> str:
    return name.rpartition("/")[2]


@cache
def statement(name: str, *before: str) -> str:
    """The text of sql/`name`.sql, behind the files in `before` and those in its own `with` lines."""
    text = read(f"{name}.sql")
    entries = [*before, *(entry for line in WITH_LINE.findall(text) for entry in line.split(", "))]
    body = COMMENT_LINE.sub("", text).strip().removesuffix(";")
    expressions = []
    for entry in entries:
        path, _, alias = entry.partition(" as ")
        expressions.append(f"{alias or relation_name(path)} AS (\n{statement(path)}\n)")
    if not expressions:
        return body
    rest = ", " + body.removeprefix("WITH ") if body.startswith("WITH ") else body
    return "WITH " + ",\n".join(expressions) + "\n" + rest


def relations(sql: str) -> set[str]:
    """The names that `sql` reads from: tables, views and its own common table expressions."""
    return {name for _, name in RELATION.findall(sql)}


def redirected(sql: str, tables: Mapping[str, str]) -> str:
    """`sql` reading the given tables in place of those that it names."""
    return RELATION.sub(lambda match: match[1] + tables.get(match[2], match[2]), sql)


def used(sql: str, parameters: Mapping[str, Any]) -> dict[str, Any]:
    """The parameters that `sql` names. DuckDB refuses any others."""
    return {name: parameters[name] for name in PARAMETER.findall(sql) if name in parameters}


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    """Quote text for the places where DuckDB binds no parameter: views, macros and comments."""
    return "'" + text.replace("'", "''") + "'"


def filled(sql: str, values: Mapping[str, str | float | bool], **verbatim: str) -> str:
    """`sql` with its parameters written in, for a view or a macro. `verbatim` ones are SQL already."""

    def written(match: re.Match[str]) -> str:
        if match[1] in verbatim:
            return verbatim[match[1]]
        value = values[match[1]]
        if isinstance(value, str):
            return literal(value)
        return f"({value!r}::DOUBLE)" if isinstance(value, float) else f"({value})"

    return PARAMETER.sub(written, sql)
