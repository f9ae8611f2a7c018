"""How the time of `run` grows with the log, on generated data."""

import generated
from bench import stored
from defaults import setting
from measure import show, skip
from questions import ask_all

LIMIT = ("--memory-limit", "4GB")


def hub_ratings(bench, sizes=(6_000, 60_000)):
    """One item that everybody has makes every user a neighbour of every other."""
    seconds = []
    for rows in sizes:
        work = f"{rows:,} ratings, one item rated by all: `run`"
        own = bench.cfduck(work, "run", generated.ratings_with_a_hub(bench, rows))
        show(work, own, check=f"{own.seconds / seconds[0]:.1f} times as long as {sizes[0]:,}" if seconds else "")
        seconds.append(own.seconds)


def scale(bench):
    work, log = f"{bench.options.rows:,} timed rows, 4GB limit: `run`", generated.timed_log(bench, bench.options.rows)
    own = bench.cfduck(work, "run", log, *LIMIT)
    show(work, own, check=f"stored {setting(own.db)}")
    ask_all(own.db, f"{bench.options.rows:,} timed rows")
    method, similarity, k, vote, trend = stored(own.db, "SELECT method, similarity, k, vote, trend FROM cf.run")
    if k is None:
        skip(work, "one `fit`", "a rival's lists were stored")
        return
    flags = "--methods", method, "--similarity", similarity, "--k", k, "--vote", vote, "--trend", trend or "none"
    fit = bench.cfduck(f"{work} fit", "fit", log, *flags, *LIMIT)
    show(work, own, "one `fit` of that setting", fit, f"{own.seconds / fit.seconds:.2f} times as long")
