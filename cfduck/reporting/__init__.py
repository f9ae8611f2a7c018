"""The HTML report: claiming its path, and writing it."""

import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path

from cfduck.config.job import report_path
from cfduck.errors import CfduckError
from cfduck.runtime.engine import Engine
from cfduck.runtime.files import drafted, require_folder

# Near the top of every report. A file without it is somebody else's.
SIGNATURE = b'<meta name="generator" content="cfduck'


def claim_report(db: Path, html: Path | None, inputs: Iterable[Path] = ()) -> Path:
    """The report's path, once it is known that writing there destroys nothing."""
    path = report_path(db, html)
    require_folder(path)
    if path in {Path(os.path.realpath(other)) for other in (db, *inputs)} or not _free_or_ours(path):
        raise CfduckError(f"{path.name!r} is not a cfduck report, so it is left alone. Give another --html.")
    return path


def draft_report(engine: Engine, path: Path, cleanup: ExitStack, database_name: str) -> Callable[[], object]:
    """Render the engine's current database, whose file has that name. Returns the function that puts it at `path`."""
    from cfduck.reporting.page import render

    page = render(engine, database_name)
    return drafted(path, lambda draft: draft.write_text(page, encoding="utf-8"), cleanup)


def _free_or_ours(path: Path) -> bool:
    if not path.is_file():
        return not path.exists()
    with path.open("rb") as file:
        return SIGNATURE in file.read(1024)
