"""Option groups: declared once, they serve as keyword arguments and as command-line flags."""

import math
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar

from cfduck.errors import CfduckError

T = TypeVar("T")
Parser = Callable[[Any], T]


def option(
    default: Any, metavar: str, text: str, parse: Parser[Any] = lambda given: given, *, repeatable: bool = False
) -> Any:
    """Declare an option. `parse` takes a flag's text or a Python value, and raises ValueError if it is bad."""
    return field(default=default, metadata={"metavar": metavar, "help": text, "parse": parse, "repeatable": repeatable})


def switch(text: str) -> Any:
    return option(False, "", text, bool)


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


@dataclass(frozen=True)
class Options:
    """Base of the option groups. Building one parses and checks every value."""

    def __post_init__(self) -> None:
        for declared in fields(self):
            given = getattr(self, declared.name)
            if given is None or given is declared.default:
                object.__setattr__(self, declared.name, declared.default)
                continue
            try:
                object.__setattr__(self, declared.name, declared.metadata["parse"](given))
            except (ValueError, TypeError, OverflowError) as error:
                # A flag that may be repeated arrives as a tuple.
                typed = given[0] if isinstance(given, tuple) and len(given) == 1 else given
                raise CfduckError(f"{flag(declared.name)} cannot be {typed!r}: {error}.") from None


def expanded(given: str | os.PathLike[str]) -> Path:
    return Path(os.path.expanduser(given))  # noqa: PTH111  Path.expanduser raises on a name such as ~old.csv


def whole(low: int, high: int) -> Parser[int]:
    def parse(given: Any) -> int:
        text = str(given).strip()
        if not (text.removeprefix("-").isdecimal() and low <= int(text) <= high):
            raise ValueError(f"give a whole number from {low:,} to {high:,}")
        return int(text)

    return parse


def number(low: float, high: float) -> Parser[float]:
    def parse(given: Any) -> float:
        try:
            value = float(given)
        except ValueError:
            value = math.nan
        if not low <= value <= high:
            raise ValueError(f"give a number from {low:g} to {high:g}")
        return value

    return parse


def one_of(names: Iterable[str]) -> Parser[str]:
    def parse(given: Any) -> str:
        name = str(given).strip().lower()
        if name not in names:
            raise ValueError(f"choose from {', '.join(names)}")
        return name

    return parse


def several(parse_one: Parser[T]) -> Parser[tuple[T, ...]]:
    """Parse a comma-separated text, a collection or one value, dropping repeats."""

    def parse(given: Any) -> tuple[T, ...]:
        parts = given.split(",") if isinstance(given, str) else given
        values = [parse_one(part) for part in (parts if isinstance(parts, Iterable) else [parts])]
        if not values:
            raise ValueError("give at least one value")
        return tuple(dict.fromkeys(values))

    return parse
