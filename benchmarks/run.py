"""cfduck beside its peers, in one run. Prints a Markdown table.

    pip install -e ".[benchmarks]"
    python benchmarks/run.py --data FOLDER [CASE...]

FOLDER holds gowalla/, movielens-small/ and online-retail/. Without it, only generated data is used.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import duckdb
from datasets import PUBLIC, prepare, write_csv
from measure import COMMAND, Result, ours, process, theirs, typical

import cfduck
from cfduck.load import Reading, load
from cfduck.runtime.engine import Engine

SWEEPS = {"item": "2,3,5,8,12,23", "user": "3,5,10,20,40,80,160"}
# Ties and each peer's own rounding move a figure by up to this much.
TOLERANCE = 0.005


class Bench:
    def __init__(self, public, folder, python):
        self.public, self.folder, self.python = public, folder, python
        self.db = folder / "bench.duckdb"

    def files(self, data):
        return prepare(data, self.public, self.folder)

    def cfduck(self, data, command, flags, figure):
        train, test = self.files(data)
        held = [] if command == "fit" else ["--test", test]
        return typical(ours, self.db, [command, train, *held, *flags.split()], figure, test)

    def peer(self, name, data, side, ks, *fit_only):
        return typical(theirs, self.python, name, side, ks, *self.files(data), *fit_only)


def show(work, own, name=None, peer=None):
    cells = [work, f"{own.seconds:.3g}", f"{own.megabytes:,.0f}" if own.megabytes else ""]
    if peer:
        cells += [
            name,
            f"{peer.seconds:.3g}",
            f"{peer.megabytes:,.0f}" if peer.megabytes else "",
            f"{peer.seconds / own.seconds:.2f}",
        ]
    else:
        cells += [""] * 4
    figures = [result.figure for result in (own, peer) if result and result.figure is not None]
    differ = " (differ)" if figures and max(figures) - min(figures) > TOLERANCE else ""
    print(
        "| " + " | ".join([*cells, " / ".join(f"{figure:.4f}" for figure in figures) + differ]) + " |",
        flush=True,
    )


def sweeps(bench, data, peers):
    totals = []
    for side, ks in SWEEPS.items():
        own = bench.cfduck(data, "sweep", f"--methods {side} --similarity cosine --k {ks} --top 20", "sweep")
        results = {name: bench.peer(name, data, side, ks) for name in peers if (name, side) != ("implicit", "user")}
        for name, result in results.items():
            show(f"{data}: {side} sweep", own, name, result)
        totals.append((own, results["similaripy"]))
    own, peer = (
        Result(a.seconds + b.seconds, max(a.megabytes, b.megabytes), None) for a, b in zip(*totals, strict=True)
    )
    show(f"{data}: both sweeps", own, "similaripy", peer)


def lists(bench, data, side, peers, flags=""):
    own = bench.cfduck(data, "fit", f"--methods {side} --k 100 --top 20 {flags}", "lists")
    for name in peers:
        show(f"{data}: {side} fit and lists, K = 100", own, name, bench.peer(name, data, side, "100"))


def gowalla(bench):
    sweeps(bench, "gowalla", ["similaripy", "implicit", "irspack"])
    lists(bench, "gowalla", "item", ["similaripy", "implicit", "lenskit", "plain_sql"])


def fitting(bench):
    own = bench.cfduck("gowalla", "fit", "--methods item --k 100", "item similarity")
    peer = bench.peer("duwhal", "gowalla", "item", "100", "fit")
    show("gowalla: whole `fit`, against a fit alone", own, "duwhal", peer)
    seconds = own.steps["loading"] + own.steps["fitting neighbours"]
    show("gowalla: its loading and neighbours alone", replace(own, seconds=seconds), "duwhal", peer)


def retail(bench):
    sweeps(bench, "retail", ["similaripy", "implicit", "irspack"])


def movielens(bench):
    lists(bench, "movielens", "item", ["similaripy", "implicit"], "--rating none")
    peer = bench.peer("surprise", "movielens", "item", "40")
    own = bench.cfduck("movielens", "sweep", "--methods item --similarity baseline --k 40 --top 1", "rmse")
    seconds = sum(own.steps[step] for step in ("loading", "splitting", "sweeping ratings"))
    show("movielens: loading and one rating model", replace(own, seconds=seconds), "surprise", peer)
    show("movielens: that whole `sweep`, list models too", own, "surprise", peer)


def shop(bench):
    lists(bench, "shop-500000", "user", ["similaripy"])


def world(bench):
    show("the default `demo`", typical(ours, bench.db, ["demo"], "none"))
    for subscribers in 100_000, 1_000_000:
        own = typical(ours, bench.db, ["demo", "--subscribers", subscribers], "none")
        peer = replace(bench.peer("similaripy", f"world-{subscribers}", "user", "160", "fit"), figure=None)
        show(f"world-{subscribers}: whole `demo`, against one user fit at K = 160", own, "similaripy", peer)
    own = bench.cfduck("world-100000", "fit", "--methods user --k 160", "user similarity")
    peer = bench.peer("similaripy", "world-100000", "user", "160", "fit")
    show("world-100000: user `fit`, K = 160", own, "similaripy", peer)


def scale(bench):
    for users in 500_000, 5_000_000:
        own = bench.cfduck(f"skewed-{users}", "fit", "--memory-limit 4GB", "none")
        show(f"skewed-{users}: item `fit`, {users // 100_000} million rows, 4GB limit", own)


def loading(bench):
    csv = bench.folder / "log.csv"

    def timed(read):
        with closing(Engine.connect()) as engine:
            started = time.perf_counter()
            read(engine)
            return Result(time.perf_counter() - started, 0, None)

    for columns in "user_id, item_id", "user_id, item_id, time":
        write_csv(csv, 10_000_000, columns)
        bare = typical(timed, lambda engine: engine.execute("CREATE TABLE log AS FROM read_csv($csv)", csv=str(csv)))
        own = typical(timed, lambda engine: load(engine, csv, Reading(), scratch=bench.folder))
        show(f"loading a CSV of 10 million rows: {columns}", own, "bare `read_csv`", bare)


def accuracy(bench):
    for command in "tune", "run":
        show(f"gowalla: default `{command}`", bench.cfduck("gowalla", command, "--top 20", "verdict"))
    questions(bench)


def questions(bench):
    """The median time of an answer through each interface, on the database that the last case left."""

    def median(ask):
        times = []
        for user in range(0, 29_000, 1_000):
            started = time.perf_counter()
            ask(user)
            times.append(time.perf_counter() - started)
        return Result(statistics.median(times), 0, None)

    with duckdb.connect(bench.db, read_only=True) as connection:
        best = dict(connection.execute("SELECT user_id, item_id FROM cf.recommendations WHERE rank = 1").fetchall())
        calls = {
            "recommend": lambda user: f"{user}",
            "explain": lambda user: f"{user}, {best[user]}",
            "recommend_for": lambda user: [user + 2_000 * n for n in range(5)],
        }
        for name, given in calls.items():
            timed = median(lambda user, n=name, g=given: connection.execute(f"FROM cf.{n}({g(user)})").fetchall())
            show(f"gowalla: `cf.{name}` in SQL", timed)
    with cfduck.open(bench.db) as db:
        show("gowalla: `recommend` in Python", median(db.recommend))
    command = median(lambda user: process(*COMMAND, "recommend", bench.db, user))
    show("gowalla: `cfduck recommend`, whole process", command)


CASES = {case.__name__: case for case in (gowalla, fitting, retail, movielens, shop, world, loading, scale, accuracy)}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"of {', '.join(CASES)}; default: all")
    parser.add_argument("--data", default=os.environ.get("CFDUCK_DATA"), help="the folder of public data")
    parser.add_argument("--keep", type=Path, help="keep the generated files in this folder, for the next run")
    parser.add_argument("--peers-python", default=sys.executable, help="the Python that has the peers")
    options = parser.parse_args()
    usable = [name for name in CASES if options.data or name not in (*PUBLIC, "fitting", "accuracy")]
    if set(options.cases) - set(usable):
        parser.error(f"choose from {', '.join(usable)}; the other cases need --data")
    print("| Work | Seconds | MB | Peer | Its seconds | Its MB | cfduck's speed, as a multiple | Figures |")
    print("|---|--:|--:|---|--:|--:|--:|---|")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.data, options.keep or Path(scratch), options.peers_python)
        for name in options.cases or usable:
            CASES[name](bench)


if __name__ == "__main__":
    main()
