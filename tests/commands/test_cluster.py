"""A real Dask scheduler and two worker processes on loopback."""

import shutil
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from generators import frame, planted_taste
from support import cfduck_command, snapshot

import cfduck

distributed = pytest.importorskip("distributed")

LOG = frame(planted_taste(8, users=60, items=25)).assign(rating=lambda log: 1 + log.index**2 % 5)
DASK = [sys.executable, "-m", "dask"]


def free_address():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"


class Cluster:
    def __init__(self):
        self.address = free_address()
        self.processes = []
        loopback = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        self.start(*DASK, "scheduler", "--host", self.address, *loopback)
        self.worker = [
            *DASK,
            "worker",
            self.address,
            "--host",
            "127.0.0.1",
            "--no-nanny",
            "--nthreads",
            "1",
            *loopback,
        ]
        self.client = distributed.Client(self.address, timeout=60, set_as_default=False)

    def start(self, *command):
        self.processes.append(subprocess.Popen(command, stderr=subprocess.DEVNULL))

    def add_workers(self, count, *wrapper):
        for _ in range(count - len(self.client.nthreads())):
            self.start(*wrapper, *self.worker)
        self.client.wait_for_workers(count, timeout=60)

    def stop_workers(self):
        while len(self.processes) > 1:
            stop(self.processes.pop())
        while self.client.nthreads():
            time.sleep(0.01)


def stop(process):
    process.kill()
    process.wait()


@pytest.fixture(scope="module")
def scheduler():
    started = Cluster()
    yield started
    started.stop_workers()
    started.client.close()
    stop(*started.processes)


@pytest.fixture
def cluster(scheduler):
    """With two workers."""
    scheduler.add_workers(2)
    return scheduler


@pytest.fixture
def empty_cluster(scheduler):
    scheduler.stop_workers()
    yield scheduler
    scheduler.stop_workers()


def test_a_run_on_the_cluster_gives_the_local_tables(cluster):
    Path("shared [1]").mkdir()
    options = {"methods": "user,hybrid,next", "similarity": "rare,baseline", "k": 4, "trend": 14, "repeats": True}
    options |= {"backtest": 1, "batch_size": 10_000}
    remote = cfduck.run(LOG, db="remote.duckdb", cluster=cluster.address, shared_dir="shared [1]", **options)
    assert snapshot(remote) == snapshot(cfduck.run(LOG, **options))
    assert all(cluster.client.run(lambda dask_worker: dask_worker.state.executed_count).values())
    assert not list(Path("shared [1]").iterdir())


@pytest.mark.parametrize("package", ["python", "dask", "distributed"])
def test_a_worker_with_another_version_is_refused_before_any_work(cluster, package, monkeypatch):
    def with_an_old_worker(client, real=distributed.Client.get_versions):
        found = real(client)
        next(iter(found["workers"].values()))["packages"][package] = "2.7.0"
        return found

    monkeypatch.setattr(distributed.Client, "get_versions", with_an_old_worker)
    with pytest.raises(cfduck.CfduckError, match=rf"The worker tcp://127.0.0.1:\d+ has {package} 2.7.*Install \d"):
        cfduck.fit(LOG, cluster=cluster.address)
    assert not list(Path().iterdir())


def test_a_cancelled_batch_stops_the_run_with_one_error(cluster, monkeypatch):
    def cancelled_at_once(client, *arguments, real=distributed.Client.submit, **options):
        future = real(client, *arguments, **options)
        client.cancel(future)
        return future

    monkeypatch.setattr(distributed.Client, "submit", cancelled_at_once)
    with pytest.raises(cfduck.CfduckError, match="cancelled a batch"):
        cfduck.fit(LOG, cluster=cluster.address, batch_size=200)
    assert not list(Path().iterdir())


def test_a_worker_killed_halfway_changes_nothing(cluster):
    killed = threading.Event()

    def kill_one_after_some_batches():
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline and not killed.is_set():
            if len(list(Path().glob("remote.duckdb.cfduck-tmp/files/*/*.rows"))) > 2:
                cluster.processes[-1].kill()
                killed.set()
            time.sleep(0.01)

    threading.Thread(target=kill_one_after_some_batches, daemon=True).start()
    remote = cfduck.fit(LOG, db="remote.duckdb", cluster=cluster.address, methods="user", k=4, batch_size=200)
    assert killed.is_set()
    assert snapshot(remote) == snapshot(cfduck.fit(LOG, methods="user", k=4))


def test_an_unreachable_scheduler():
    result = cfduck_command("demo", "--cluster", free_address())
    (line,) = result.stderr.splitlines()
    assert "No Dask scheduler answers" in line


def test_a_scheduler_with_no_workers(empty_cluster):
    with pytest.raises(cfduck.CfduckError, match="no workers"):
        cfduck.fit(LOG, cluster=empty_cluster.address)


def test_a_folder_that_the_workers_do_not_share(empty_cluster):
    folder = Path("private").resolve()
    folder.mkdir()
    # The worker gets an empty disk of its own at the same path.
    own_disk = [
        "unshare",
        "--map-root-user",
        "--mount",
        "sh",
        "-c",
        'mount -t tmpfs none "$0" && exec "$@"',
        folder,
    ]
    if not shutil.which("unshare") or subprocess.run([*own_disk, "true"], check=False).returncode:
        pytest.skip("needs mount namespaces")
    empty_cluster.add_workers(1, *own_disk)
    with pytest.raises(cfduck.CfduckError, match=r"cannot write to .*private.*--shared-dir"):
        cfduck.fit(LOG, cluster=empty_cluster.address, shared_dir=folder)
