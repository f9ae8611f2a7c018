"""How often `run` claims a win on logs with nothing personal in them, and on logs with planted taste."""

import multiprocessing
import tempfile
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import small_logs
from bench import stored
from measure import Result, show

import cfduck

AT_ONCE = 2
LOGS_PER_ROW = 25


def claims(bench, kind):
    """Prints the running count now and then. A seed that it names gives that log again: small_logs.KIND(seed)."""
    started, wins, wrong = time.perf_counter(), 0, []
    with ProcessPoolExecutor(AT_ONCE, multiprocessing.get_context("spawn")) as pool:
        for seed, is_win in enumerate(pool.map(partial(_is_win, bench.folder, kind), range(bench.options.logs))):
            wins += is_win
            if is_win != kind.endswith("taste"):
                wrong.append(seed)
            if (logs := seed + 1) % LOGS_PER_ROW == 0 or logs == bench.options.logs:
                check = f"{wins} wins claimed" + (f"; wrong on seeds {', '.join(map(str, wrong))}" if wrong else "")
                show(f"{logs} {kind} logs: `run`", Result(time.perf_counter() - started), check=check)


def _is_win(folder, kind, seed):
    warnings.simplefilter("ignore", cfduck.CfduckWarning)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        db = Path(scratch) / "log.duckdb"
        cfduck.run(getattr(small_logs, kind)(seed), db=db, threads=1)
        return stored(db, "SELECT beats_baseline FROM cf.verdict")[0]
