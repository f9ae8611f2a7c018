"""Private folders for what a run spills or shares, which are gone when it ends."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import filelock

from cfduck.errors import CfduckError
from cfduck.runtime.files import require_folder

SCRATCH_SUFFIX = ".cfduck-tmp"


def scratch_beside(db: Path) -> AbstractContextManager[Path]:
    return _scratch(db.with_name(db.name + SCRATCH_SUFFIX), db)


def scratch_in(parent: Path, db: Path, purpose: str = "") -> AbstractContextManager[Path]:
    # Named after the database, so that the next run on it clears what a killed one left.
    return _scratch(parent.resolve() / (hashlib.sha256(bytes(db)).hexdigest()[:16] + purpose + SCRATCH_SUFFIX), db)


@contextmanager
def _scratch(folder: Path, db: Path) -> Iterator[Path]:
    """A private folder that only one run at a time can hold, emptied before and removed after."""
    require_folder(folder)
    folder.mkdir(mode=0o700, exist_ok=True)
    lock = filelock.FileLock(folder / "lock")
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise CfduckError(f"Another cfduck run is using {db.name!r}. Wait for it, or give another --db.") from None
    files = folder / "files"
    try:
        shutil.rmtree(files, ignore_errors=True)
        files.mkdir()
        yield files
    finally:
        shutil.rmtree(files, ignore_errors=True)
        # Removed while held where the system allows it, so that no other run can lock a doomed file.
        shutil.rmtree(folder, ignore_errors=True)
        lock.release()
        if os.name == "nt":
            shutil.rmtree(folder, ignore_errors=True)
