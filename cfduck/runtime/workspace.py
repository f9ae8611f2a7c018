"""Puts together what a command works with: scratch folders, an engine that spills into them, and an executor."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from cfduck.config import units
from cfduck.config.settings import Resources
from cfduck.notes import Note
from cfduck.runtime import graph
from cfduck.runtime.batches import Executor, Threads
from cfduck.runtime.engine import Engine
from cfduck.runtime.faults import explained
from cfduck.runtime.planner import Planner
from cfduck.runtime.progress import Progress
from cfduck.runtime.scope import Scope
from cfduck.runtime.scratch import scratch_beside, scratch_in
from cfduck.runtime.stages import KeptStages


@dataclass
class Workspace:
    resources: Resources
    cleanup: ExitStack
    # Beside the database, and where data spills.
    folder: Path
    spill: Path
    # The root namespace, which holds the log.
    scope: Scope
    progress: Progress
    planner: Planner
    notes: list[Note] = field(default_factory=list)

    @property
    def engine(self) -> Engine:
        return self.scope.engine

    def step(self, name: str) -> AbstractContextManager[None]:
        return self.progress.step(name)


@contextmanager
def workspace(db: Path, resources: Resources, keep_stages: Path | None = None) -> Iterator[Workspace]:
    with explained("setting up"), ExitStack() as cleanup:
        folder = cleanup.enter_context(scratch_beside(db))
        spill = cleanup.enter_context(scratch_in(resources.temp_dir, db)) if resources.temp_dir else folder
        stages = KeptStages(keep_stages, db) if keep_stages else None
        engine = Engine.connect(temp_directory=str(spill / "spill"))
        cleanup.callback(engine.close)
        memory = resources.memory_limit or _half_the_memory(engine)
        threads: int = resources.threads or engine.setting("threads")
        engine.set(memory_limit=f"{memory}B", threads=threads)
        engine.execute(graph.functions())
        executor: Executor = Threads(engine, threads)
        if resources.cluster:
            from cfduck.runtime.cluster import connected

            parent = resources.shared_dir
            shared = cleanup.enter_context(scratch_in(parent, db, "-shared")) if parent else folder
            executor = cleanup.enter_context(connected(engine, resources.cluster, shared, memory))
        progress = Progress(cleanup)
        planner = Planner(executor, progress, memory // threads, resources.batch_size)
        scope = Scope(engine, journal=stages).set(**units.PARAMETERS)
        yield Workspace(resources, cleanup, folder, spill, scope, progress, planner)
        if stages:
            with progress.step("keeping the stages"):
                stages.write(engine, cleanup)


def _half_the_memory(engine: Engine) -> int:
    """DuckDB's own default is 80% of the machine's or the container's memory."""
    (default,) = engine.execute("SELECT parse_formatted_bytes(current_setting('memory_limit')) AS bytes")
    return int(default["bytes"] / 0.8 / 2)
