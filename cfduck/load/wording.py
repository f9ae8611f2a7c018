"""Puts other programs' errors into one-line messages."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from cfduck.errors import CfduckError
from cfduck.runtime.faults import is_machine_fault
from cfduck.text import printable

LONGEST_CAUSE = 200


@contextmanager
def blamed_on(label: str, *errors: type[BaseException]) -> Iterator[None]:
    """Report a reader's failure as a fault of the input, unless the machine ran out of memory or disk."""
    faults: tuple[type[BaseException], ...] = (duckdb.Error, OSError, UnicodeError, *errors)
    try:
        yield
    except faults as error:
        if is_machine_fault(error) or isinstance(error, duckdb.InterruptException):
            raise
        cause = getattr(error, "strerror", None) or str(error).partition("\n")[0].removeprefix("Invalid Input Error: ")
        # The file that DuckDB names may be a copy.
        cause = re.sub(r' in file ".*?",', "", cause)
        raise CfduckError(
            f"Cannot read {label}: {printable(cause[:LONGEST_CAUSE]).rstrip('. ')}. Check the file, or export it again."
        ) from None
