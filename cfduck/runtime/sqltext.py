"""Writes names and values as SQL, for the places where DuckDB binds no parameter: views, macros and comments."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import pairwise
from typing import Any

import duckdb


@dataclass(frozen=True)
class Sql:
    """Text that is SQL already: a SELECT that stands for a relation, or an expression that stands for a value."""

    text: str


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(value: Any) -> str:
    match value:
        case Sql(text):
            return text
        case None:
            return "NULL"
        case str():
            return "'" + value.replace("'", "''") + "'"
        case bool():
            return str(value).upper()
        case int():
            return f"({value})" if value < 0 else str(value)
        case float():
            return f"'{value!r}'::DOUBLE"
        case datetime():
            return f"'{value}'::TIMESTAMP"
        case Mapping():
            return "{" + ", ".join(f"{literal(key)}: {literal(part)}" for key, part in value.items()) + "}"
        case list() | tuple():
            return "[" + ", ".join(map(literal, value)) + "]"
    raise TypeError(f"{value!r} has no form in SQL")


def parameter_names(sql: str) -> tuple[str, ...]:
    return _split(sql)[1::2]


def written(sql: str, parameters: Mapping[str, Any]) -> str:
    """`sql` with the value of each $parameter in its place."""
    return "".join(literal(parameters[part]) if place % 2 else part for place, part in enumerate(_split(sql)))


@lru_cache(maxsize=1024)
def _split(sql: str) -> tuple[str, ...]:
    """Text and parameter names by turns. DuckDB's tokenizer knows a parameter from a $ in a string or comment."""
    if "$" not in sql:
        return (sql,)
    text = sql.encode()
    starts = [start for start, _ in duckdb.tokenize(sql)]
    parts, done = [], 0
    for (start, name_start), (_, end) in pairwise(pairwise([*starts, len(text)])):
        if text[start:name_start] == b"$":
            name = text[name_start:end].rstrip()
            parts += [text[done:start], name]
            done = name_start + len(name)
    return tuple(part.decode() for part in (*parts, text[done:]))
