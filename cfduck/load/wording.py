"""Puts the user's text and other programs' errors into one-line messages."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import duckdb

from cfduck.errors import CfduckError

LONGEST_VALUE = 60
LONGEST_CAUSE = 200
MOST_LISTED = 20
MACHINE_FAULTS = ("No space left", "Disk quota", "File too large", "Could not write")


def shown(text: str) -> str:
    return repr(text[:LONGEST_VALUE]) + ("..." if len(text) > LONGEST_VALUE else "")


def listed(texts: Sequence[str]) -> str:
    rest = f" and {len(texts) - MOST_LISTED:,} more" if len(texts) > MOST_LISTED else ""
    return ", ".join(map(shown, texts[:MOST_LISTED])) + rest


def escaped(text: str) -> str:
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


@contextmanager
def blamed_on(label: str, *errors: type[BaseException]) -> Iterator[None]:
    """Report a reader's failure as a fault of the input, unless the machine ran out of memory or disk."""
    faults: tuple[type[BaseException], ...] = (duckdb.Error, OSError, UnicodeError, *errors)
    try:
        yield
    except (duckdb.OutOfMemoryException, duckdb.InterruptException, MemoryError):
        raise
    except faults as error:
        if any(fault in str(error) for fault in MACHINE_FAULTS):
            raise
        cause = getattr(error, "strerror", None) or str(error).partition("\n")[0].removeprefix("Invalid Input Error: ")
        raise CfduckError(
            f"Cannot read {label}: {escaped(cause[:LONGEST_CAUSE]).rstrip('. ')}. Check the file, or export it again."
        ) from None
