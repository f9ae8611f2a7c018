"""Turns failures of memory and disk into errors that say what to do."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from cfduck.errors import CfduckError

FULL_DISK = (*map(os.strerror, (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)), "max_temp_directory_size")
UNWRITABLE = tuple(map(os.strerror, (errno.EACCES, errno.EROFS, errno.EPERM)))


@contextmanager
def explained(step: str) -> Iterator[None]:
    try:
        yield
    except (duckdb.Error, OSError, MemoryError) as error:
        raise CfduckError(f"Stopped while {step}: {_advice(error)}") from error


def is_machine_fault(error: BaseException) -> bool:
    """Whether memory or the disk ran out, which is no fault of the file that was being read."""
    return isinstance(error, duckdb.OutOfMemoryException | MemoryError) or _is_full_disk(error)


def _is_full_disk(error: BaseException) -> bool:
    return any(sign in str(error) for sign in FULL_DISK)


def _advice(error: Exception) -> str:
    text = str(error)
    cause = text.partition("\n")[0]
    if _is_full_disk(error):
        return "the disk is full. Free some space, or point --db and --temp-dir at another disk."
    if isinstance(error, duckdb.OutOfMemoryException | MemoryError):
        return "out of memory. Give a higher --memory-limit, or fewer --threads."
    if any(sign in text for sign in UNWRITABLE):
        return f"{cause}. Choose a file and a folder that you may write to."
    return cause.removeprefix("Invalid Input Error: ")
