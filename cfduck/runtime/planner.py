"""Cuts a statement into batches by its estimated work, and hands them to an executor."""

from dataclasses import dataclass

from cfduck.runtime.batches import AS_WRITTEN, Batch, Executor
from cfduck.runtime.progress import Progress, log
from cfduck.runtime.scope import Scope

# Joined rows per batch. Around this size the hash aggregate stays in cache, and planning is a small cost.
CACHED_BATCH = 600_000
SMALLEST_BATCH = 50_000
BYTES_PER_JOINED_ROW = 160
# The range that makes a batched statement select all its rows at once.
EVERYTHING = {"first": 0, "last": 2**31 - 1}


@dataclass(frozen=True)
class Planner:
    executor: Executor
    progress: Progress
    memory_per_batch: int
    batch_size: int | None

    def keep(
        self, home: Scope, name: str, relation: str, scope: Scope, label: str, scanned: int, width: int | None = None
    ) -> None:
        """Store in `home`, as `name`, the rows of `relation` for all the entities in the scope's `work`.

        Each batch reads `scanned` rows whatever its size, so batches grow with that to keep the total linear.
        `width` is the most groups that one entity's rows can fall into.
        """
        affordable = max(SMALLEST_BATCH, self.memory_per_batch // BYTES_PER_JOINED_ROW)
        ranges = scope.rows(
            "batches",
            batch_size=self.batch_size or min(max(CACHED_BATCH, scanned), affordable),
            smallest_batch=self.batch_size or SMALLEST_BATCH,
            width=None if self.batch_size else width,
            slots=self.executor.slots,
        )
        statement = scope.compose(relation)
        batches = [Batch(statement.text(scope.parameters.new_child(one)), one["work"]) for one in ranges]
        total = sum(batch.work for batch in batches)
        log.debug("%s: %d joined rows in %d batches", label, total, len(batches))
        table = home.new_table(name)
        everything = scope.sql(relation, **EVERYTHING)
        if total <= SMALLEST_BATCH and not self.batch_size:
            # Handing out so little would take longer than doing it.
            with scope.engine.configured(**AS_WRITTEN):
                home.write(table, everything, is_new=True)
        else:
            home.write(table, everything, is_new=True, with_rows=False)
            with self.progress.task(f"  {label}", total) as done:
                self.executor.run(statement.tables, table, batches, done)
        home.bind(**{name: table})
