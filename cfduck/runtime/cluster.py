"""The second executor: the same batches on the workers of a Dask scheduler, over Parquet in a shared folder."""

import glob
import logging
import os
import shutil
import tempfile
import time
import uuid
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from cfduck.errors import CfduckError
from cfduck.runtime import graph
from cfduck.runtime.batches import BATCH_SETTINGS, Batch
from cfduck.runtime.composer import Table
from cfduck.runtime.engine import Engine
from cfduck.runtime.sqltext import literal

try:
    import distributed
    import distributed.versions
except ImportError:
    raise CfduckError("--cluster needs Dask. Install cfduck with its extra: pip install '.[cluster]'") from None

CONNECT_SECONDS = 3
# How long a run waits for a worker to come back once all are gone.
PATIENCE_SECONDS = 30
CANCELLED = "The scheduler went away, or cancelled a batch. Check it and run again, or run without --cluster."

# On a worker: the engines now running a batch, by the folder of their step.
_running: dict[Engine, str] = {}


@dataclass(frozen=True)
class Cluster:
    engine: Engine
    client: Any
    shared: Path
    memory: int
    slots: int

    def run(
        self, reads: Sequence[Table], table: Table, batches: Sequence[Batch], done: Callable[[float], None]
    ) -> None:
        if not batches:
            return
        folder = self.shared / uuid.uuid4().hex
        folder.mkdir()
        for read in reads:
            self.engine.execute(f"COPY {read} TO $file (FORMAT parquet)", file=str(folder / f"{read}.parquet"))
        # Only text and numbers are sent: a path or a class of ours may unpickle differently in another Python.
        names = [(read.schema, read.name) for read in reads]
        work = {
            self.client.submit(run_batch, str(folder), names, batch.select, self.memory, pure=False): batch.work
            for batch in batches
        }
        try:
            for future in self._finished(list(work)):
                self.engine.execute(f"INSERT INTO {table} BY NAME FROM {_parquet(future.result())}")
                done(work[future])
        except distributed.KilledWorker:
            raise CfduckError("A batch killed every worker that tried it. Give a lower --memory-limit.") from None
        except BaseException as error:
            with suppress(Exception):
                self.client.cancel(list(work))
                self.client.run(interrupt_batches, str(folder), callback_timeout=1)
            if isinstance(error, CancelledError):
                raise CfduckError(CANCELLED) from None
            raise
        shutil.rmtree(folder, ignore_errors=True)

    def _finished(self, futures: list[Any]) -> Iterator[Any]:
        """The futures as they finish. Dask itself reruns a lost worker's, but would wait for ever for a worker."""
        staffed = time.monotonic()
        while futures:
            with suppress(TimeoutError), self.client.as_current():
                distributed.wait(futures, timeout=1, return_when="FIRST_COMPLETED")
            if self.client.status != "running" or any(future.cancelled() for future in futures):
                raise CancelledError
            finished = {future for future in futures if future.done()}
            futures = [future for future in futures if future not in finished]
            if finished or self.client.nthreads():
                staffed = time.monotonic()
            elif time.monotonic() - staffed > PATIENCE_SECONDS:
                raise CfduckError("The cluster has lost all its workers. Start some, then run again.")
            yield from finished


@contextmanager
def connected(engine: Engine, address: str, shared: Path, memory: int) -> Iterator[Cluster]:
    # Each failure below gets one line of cfduck's own.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    warnings.filterwarnings("ignore", category=distributed.versions.VersionMismatchWarning)
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise CfduckError(f"No Dask scheduler answers at {address!r}. Check the address, or start one.") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise CfduckError(f"The scheduler has no workers. Start some with: dask worker {address}") from None
        _check_versions(client)
        _check_workers(client, shared)
        yield Cluster(engine, client, shared, memory, sum(client.nthreads().values()))


def run_batch(folder: str, reads: list[tuple[str, str]], select: str, memory: int) -> str:
    """On a worker: write one batch's rows to a file that no other attempt shares. Returns its path."""
    worker = distributed.get_worker()
    result = str(Path(folder, f"{uuid.uuid4().hex}.rows"))
    with (
        tempfile.TemporaryDirectory(dir=worker.local_directory) as spill,
        closing(Engine.connect(temp_directory=spill)) as engine,
    ):
        engine.set(memory_limit=f"{memory // worker.state.nthreads}B", **BATCH_SETTINGS)
        engine.execute(graph.functions())
        for schema, name in reads:
            rows = _parquet(str(Path(folder, f"{schema}.{name}.parquet")))
            engine.execute(f"CREATE SCHEMA IF NOT EXISTS {schema}; CREATE VIEW {schema}.{name} AS FROM {rows}")
        _running[engine] = folder
        try:
            engine.execute(f"COPY ({select}) TO {literal(result)} (FORMAT parquet)")
        finally:
            del _running[engine]
    return result


def interrupt_batches(folder: str) -> None:
    for engine, its_folder in list(_running.items()):
        if its_folder == folder:
            engine.interrupt()


def _check_versions(client: Any) -> None:
    """Dask reports these without running any code of ours, which another Python might not even unpickle."""
    found = client.get_versions()
    own = found["client"]["packages"]
    machines = {"scheduler": found["scheduler"]} | {f"worker {name}": one for name, one in found["workers"].items()}
    for machine, versions in machines.items():
        # Python's patch releases pickle alike.
        for package, parts in ("python", 2), ("dask", 3), ("distributed", 3):
            has, needs = (".".join(str(of[package]).split(".")[:parts]) for of in (versions["packages"], own))
            if has != needs:
                raise CfduckError(f"The {machine} has {package} {has}. Install {needs} there.")


def _check_workers(client: Any, shared: Path) -> None:
    # A name that no worker's own disk can have by chance.
    token = shared / uuid.uuid4().hex
    token.mkdir()
    for worker, can_write in client.run(os.access, str(token), os.W_OK).items():
        if not can_write:
            raise CfduckError(
                f"The worker {worker} cannot write to {str(shared.parent.parent)!r}. "
                "Give --shared-dir a folder that every worker has at the same path, as the same user."
            )
    for package in "cfduck", "duckdb":
        for worker, found in client.run(version, package, on_error="return").items():
            if found != version(package):
                has = "none" if isinstance(found, PackageNotFoundError) else found
                raise CfduckError(f"The worker {worker} has {package} {has}. Install {version(package)} there.")


def _parquet(path: str) -> str:
    return f"read_parquet({literal(glob.escape(path))}, hive_partitioning = false)"
