"""Where output files go, and writing them whole or not at all."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from cfduck.errors import CfduckError


def require_folder(path: Path) -> None:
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
