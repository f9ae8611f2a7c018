"""Runs one statement over many ranges of entities, on all cores."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, as_completed, wait
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Protocol

from cfduck.runtime.composer import Table
from cfduck.runtime.engine import Engine

# A batch gets one thread, and its joins run as written: each streams the large table on its left past the
# small one on its right. DuckDB cannot foresee how far a self-join fans out, and may otherwise swap them.
AS_WRITTEN = {"disabled_optimizers": "join_order,build_side_probe_side"}
BATCH_SETTINGS = {"threads": 1, **AS_WRITTEN}


@dataclass(frozen=True)
class Batch:
    """The statement for one range of entities, and the number of joined rows that it is expected to yield."""

    select: str
    work: int


class Executor(Protocol):
    @property
    def slots(self) -> int:
        """How many batches run at once."""

    def run(
        self, reads: Sequence[Table], table: Table, batches: Sequence[Batch], done: Callable[[float], None]
    ) -> None:
        """Add the rows that each batch selects from `reads` to `table`, reporting the work `done`."""


@dataclass(frozen=True)
class Threads:
    """The default executor: one cursor per thread, each on a batch of its own."""

    engine: Engine
    slots: int

    def run(
        self, reads: Sequence[Table], table: Table, batches: Sequence[Batch], done: Callable[[float], None]
    ) -> None:
        cursors = [self.engine.cursor() for _ in batches[: self.slots]]
        idle: SimpleQueue[Engine] = SimpleQueue()
        for cursor in cursors:
            idle.put(cursor)

        def insert(batch: Batch) -> int:
            cursor = idle.get()
            try:
                cursor.execute(f"INSERT INTO {table} BY NAME\n{batch.select}")
            finally:
                idle.put(cursor)
            return batch.work

        with self.engine.configured(**BATCH_SETTINGS):
            pool = ThreadPoolExecutor(self.slots)
            futures: list[Future[int]] = []
            try:
                futures.extend(pool.submit(insert, batch) for batch in batches)
                for future in as_completed(futures):
                    done(future.result())
            finally:
                pool.shutdown(wait=False, cancel_futures=True)
                # An interrupt reaches only a query that has begun, so repeat it until all have ended.
                while running := [future for future in futures if not future.done()]:
                    for cursor in cursors:
                        cursor.interrupt()
                    wait(running, timeout=0.05)
                pool.shutdown()
                for cursor in cursors:
                    cursor.close()
