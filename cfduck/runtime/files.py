"""Where output files go, and writing them whole or not at all."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from cfduck.errors import CfduckError
from cfduck.text import printable


def require_utf8(path: Path) -> None:
    """DuckDB can be given no other path."""
    if any("\ud800" <= character <= "\udfff" for character in str(path)):
        raise CfduckError(f"The path {printable(str(path))} is not UTF-8, which DuckDB needs. Give another.")


def require_folder(path: Path) -> None:
    require_utf8(path.parent)
    if not path.parent.is_dir():
        raise CfduckError(f"The folder {str(path.parent)!r} does not exist. Create it, or choose another.")
    if not os.access(path.parent, os.W_OK):
        raise CfduckError(f"The folder {str(path.parent)!r} is not writable. Choose another.")


def drafted(path: Path, write: Callable[[Path], object], cleanup: ExitStack) -> Callable[[], object]:
    """Write a draft beside `path`. Returns the function that puts it in place; `cleanup` removes it otherwise."""
    draft = path.with_name(f".{path.name}.cfduck-draft")
    cleanup.callback(draft.unlink, missing_ok=True)
    draft.unlink(missing_ok=True)
    write(draft)
    if path.exists():
        draft.chmod(path.stat().st_mode)
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    return lambda: draft.replace(path)
