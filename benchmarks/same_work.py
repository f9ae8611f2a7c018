"""Cases in which a peer computes the same neighbours and lists as cfduck."""

import time
from dataclasses import replace

import datasets
import duckdb
import generated
from bench import RELEASE, stored
from measure import Result, show

from cfduck.config.settings import Resources
from cfduck.load import Reading, keep_interactions, load
from cfduck.runtime.workspace import workspace

SWEEPS = {"item": "2,3,5,8,12,23", "user": "3,5,10,20,40,80,160"}
# Ties and each peer's own rounding move a figure by up to this much.
TOLERANCE = 0.005
FIGURES = {
    "sweep": "SELECT recall FROM cf.sweep WHERE k IS NOT NULL ORDER BY k DESC LIMIT 1",
    "rmse": "SELECT rmse FROM cf.verdict",
    "item similarity": "SELECT avg(similarity) FROM cf.item_neighbours",
    "user similarity": "SELECT avg(similarity) FROM cf.user_neighbours",
    "lists": """
        SELECT avg(recall) FROM (
            SELECT count(rank) / count(*) AS recall
            FROM read_parquet(?) AS held (user_id, item_id)
            LEFT JOIN (FROM cf.recommendations WHERE source = 'neighbours') USING (user_id, item_id)
            GROUP BY user_id
        )""",
    "none": "SELECT NULL",
}


def _ours(bench, work, words, figure="none", *parameters, unreleased=()):
    """Measures a command and prints it, beside the release if there is one, which lacks the flags `unreleased`."""
    results = bench.cfduck(work, *words, *unreleased), bench.released(work, *words)
    own, released = (one and replace(one, figure=stored(one.db, FIGURES[figure], *parameters)[0]) for one in results)
    _show(work, own, RELEASE if released else "", released)
    return own


def _beside(bench, work, own, name, *words):
    if peer := bench.peer(work, "peers.py", name, *words):
        _show(work, own, name, peer)
    return peer


def _show(work, own, name, other):
    figures = [result.figure for result in (own, other) if result and result.figure is not None]
    show(work, own, name, other, "they differ" if figures and max(figures) - min(figures) > TOLERANCE else "")


def _steps_alone(own, *steps):
    (seconds,) = stored(own.db, "SELECT seconds FROM cf.run")
    return replace(own, seconds=sum(seconds[step] for step in steps))


def _sweeps(bench, data, train, test):
    for side, ks in SWEEPS.items():
        work, flags = f"{data}: {side} sweep", f"--methods {side} --similarity cosine --k {ks} --top 20"
        own = _ours(bench, work, ["sweep", train, "--test", test, *flags.split()], "sweep")
        for name in ["similaripy", *(["implicit"] if side == "item" else []), "irspack"]:
            _beside(bench, work, own, name, side, ks, train, test)


def _lists(bench, data, files, side, peers, flags=""):
    work, (train, test) = f"{data}: {side} fit and lists, K = 100", files
    own = _ours(bench, work, ["fit", train, *f"--methods {side} --k 100 --top 20 {flags}".split()], "lists", str(test))
    for name in peers:
        _beside(bench, work, own, name, side, 100, train, test)
    return own


def gowalla_sweeps(bench):
    _sweeps(bench, "gowalla", *datasets.published_split(bench, "gowalla"))


def gowalla_fit(bench):
    files = datasets.published_split(bench, "gowalla")
    own = _lists(bench, "gowalla", files, "item", ["similaripy", "implicit", "plain_sql", "lenskit"])
    own = replace(own, figure=stored(own.db, FIGURES["item similarity"])[0])
    if peer := _beside(bench, "gowalla: that `fit`, against a fit alone", own, "duwhal", "item", 100, *files, "fit"):
        part = _steps_alone(own, "loading", "fitting neighbours")
        _show("gowalla: its loading and neighbours alone", part, "duwhal", peer)


def retail_sweeps(bench):
    _sweeps(bench, "retail", *datasets.last_order_split(bench, "retail"))


def movielens_fit(bench):
    files = datasets.published_split(bench, "movielens")
    _lists(bench, "movielens", files, "item", ["similaripy", "implicit"], "--rating none")


def movielens_ratings(bench):
    train, test = datasets.published_split(bench, "movielens")
    work, flags = "movielens: `sweep` with one rating model", "--methods item --similarity baseline --k 40 --top 1"
    own = _ours(bench, work, ["sweep", train, "--test", test, *flags.split()], "rmse", unreleased=["--trend", "none"])
    if peer := _beside(bench, work, own, "surprise", "item", 40, train, test):
        part = _steps_alone(own, "loading", "splitting", "sweeping ratings")
        _show("movielens: its loading and rating steps", part, "surprise", peer)


def shop(bench):
    _lists(bench, "shop", generated.shop_split(bench, 500_000), "user", ["similaripy"])


def demo(bench):
    _ours(bench, "the default `demo`", ["demo"])


def world(bench, subscribers):
    whole = _ours(bench, f"world of {subscribers:,}: whole `demo`", ["demo", "--subscribers", subscribers])
    train, test = generated.world_split(bench, whole.db, subscribers)
    work = f"world of {subscribers:,}: user `fit`, K = 160"
    own = _ours(bench, work, ["fit", train, "--methods", "user", "--k", 160], "user similarity")
    if peer := _beside(bench, work, own, "similaripy", "user", 160, train, test, "fit"):
        show(
            f"world of {subscribers:,}: whole `demo`, against that fit", whole, "similaripy", replace(peer, figure=None)
        )


def loading(bench, rows=10_000_000):
    for columns in ["user_id", "item_id"], ["user_id", "item_id", "time"]:
        csv = generated.unordered_csv(bench, rows, columns)
        own = bench.typical(lambda csv=csv: _load(csv))
        bare = bench.typical(lambda csv=csv: _read(csv))
        show(f"loading a CSV of {rows:,} rows: {', '.join(columns)}", own, "bare `read_csv`", bare)


def _load(csv):
    with workspace(csv.with_suffix(".duckdb"), Resources()) as space:
        started = time.perf_counter()
        load(space.scope, csv, Reading(), scratch=space.spill)
        keep_interactions(space.scope.child("final").bind(selected_events="all_events"))
        return Result(time.perf_counter() - started)


def _read(csv):
    with duckdb.connect() as connection:
        started = time.perf_counter()
        connection.execute("CREATE TABLE log AS FROM read_csv(?)", [str(csv)])
        return Result(time.perf_counter() - started)
