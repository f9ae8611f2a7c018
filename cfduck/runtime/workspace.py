"""Where a run works: a scratch folder, an in-memory database that spills into it, and an executor."""

import hashlib
import logging
import os
import shutil
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import filelock

from cfduck.config.settings import Resources
from cfduck.errors import CfduckError
from cfduck.runtime.batches import Batch, Executor, Threads
from cfduck.runtime.engine import Engine
from cfduck.runtime.faults import explained
from cfduck.runtime.files import require_folder
from cfduck.runtime.progress import Progress

log = logging.getLogger("cfduck")

SCRATCH_SUFFIX = ".cfduck-tmp"
# Joined rows per batch. Around this size the hash aggregate stays in cache, and planning is a small cost.
CACHED_BATCH = 600_000
SMALLEST_BATCH = 50_000
BYTES_PER_JOINED_ROW = 160


class Workspace:
    def __init__(self, db: Path, resources: Resources, cleanup: ExitStack) -> None:
        self.db = db
        self.resources = resources
        self.cleanup = cleanup
        self.seconds: dict[str, float] = defaultdict(float)
        self.notes: list[str] = []
        self.folder = cleanup.enter_context(_scratch(db.with_name(db.name + SCRATCH_SUFFIX), db))
        self.spill = self._scratch_in(resources.temp_dir)
        self.engine = Engine.connect(temp_directory=str(self.spill / "spill"))
        cleanup.callback(self.engine.close)
        self.memory = resources.memory_limit or _half_the_memory(self.engine)
        self.threads: int = resources.threads or self.engine.setting("threads")
        self.engine.set(memory_limit=f"{self.memory}B", threads=self.threads)
        self.executor = self._executor()
        self.progress = Progress(cleanup)

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        """Time a step, show it, and name it in errors."""
        started = time.perf_counter()
        with explained(name), self.progress.task(name):
            yield
        self.seconds[name] += time.perf_counter() - started
        log.debug("%s: %.3f s", name, time.perf_counter() - started)

    def planned_work(self) -> int:
        return int(self.engine.execute("SELECT coalesce(sum(work), 0) AS work FROM work")[0]["work"])

    def in_batches(self, label: str, sql: str, table: str, scanned: int, /, **parameters: Any) -> None:
        """Add to `table` what `sql` selects for all the entities in the table `work`.

        Each batch reads `scanned` rows whatever its size, so batches grow with that to keep the total linear.
        """
        total = self.planned_work()
        size = self.resources.batch_size or min(
            max(CACHED_BATCH, scanned),
            max(SMALLEST_BATCH, total // self.executor.slots + 1),
            max(SMALLEST_BATCH, self.memory // self.threads // BYTES_PER_JOINED_ROW),
        )
        batches = [Batch(**row) for row in self.engine.rows("neighbours/batches", batch_size=size)]
        log.debug("%s: %d joined rows in %d batches", label, total, len(batches))
        with self.progress.task(f"  {label}", total) as done:
            self.executor.run(sql, table, batches, parameters, done)

    def _scratch_in(self, parent: Path | None, purpose: str = "") -> Path:
        if not parent:
            return self.folder
        # Named after the database, so that the next run on it clears what a killed one left.
        name = hashlib.sha256(bytes(self.db)).hexdigest()[:16] + purpose + SCRATCH_SUFFIX
        return self.cleanup.enter_context(_scratch(parent.resolve() / name, self.db))

    def _executor(self) -> Executor:
        if not self.resources.cluster:
            return Threads(self.engine, self.threads)
        from cfduck.runtime.cluster import connected

        shared = self._scratch_in(self.resources.shared_dir, "-shared")
        return self.cleanup.enter_context(connected(self.engine, self.resources.cluster, shared, self.memory))


@contextmanager
def workspace(db: Path, resources: Resources) -> Iterator[Workspace]:
    with explained("setting up"), ExitStack() as cleanup:
        yield Workspace(db, resources, cleanup)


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


def _half_the_memory(engine: Engine) -> int:
    """DuckDB's own default is 80% of the machine's or the container's memory."""
    (default,) = engine.execute("SELECT parse_formatted_bytes(current_setting('memory_limit')) AS bytes")
    return int(default["bytes"] / 0.8 / 2)
