"""Lists made from the rows before a cut, scored on what returning customers bought in the 28 days after it."""

from collections import defaultdict
from dataclasses import replace
from datetime import date
from statistics import mean

import datasets
from defaults import setting
from measure import Result, show, skip
from scoring import HALF_LIVES, Month

CUTS = {"retail": (date(2011, 9, 16), date(2011, 10, 14), date(2011, 11, 11)), "groceries": (date(2017, 6, 3),)}
# EASE inverts a dense matrix of items by items, and holds several copies of it.
MOST_EASE_ITEMS = 20_000


def next_month(bench, shop, repeats=False):
    """With `repeats`, items that the customer already has count too."""
    command = "`run --repeats`" if repeats else "`run`"
    runs, others = [], defaultdict(list)
    for cut in CUTS[shop]:
        work, month = f"{shop} before {cut}: {command}", Month(datasets.purchases(bench, shop), cut, repeats)
        own = bench.cfduck(work, "run", datasets.lines_before(bench, shop, cut), *["--repeats"] * repeats)
        own = replace(own, figure=month.recall(own.db))
        runs.append(own)
        show(work, own, check=f"stored {setting(own.db)}")
        rivals = [("buy again", Result(figure=month.buy_again()), "")] if repeats else _rivals(bench, work, shop, month)
        for name, result, check in rivals:
            others[name].append(result)
            show(work, own, name, result, check)
    for name, results in others.items():
        if len(results) == len(runs) > 1:
            show(f"{shop}, mean of {len(runs)} cuts: {command}", _mean(runs), name, _mean(results))


def _rivals(bench, work, shop, month):
    """Each rival's name, result and a remark, as soon as it is measured."""
    yield "all-time bestsellers", Result(figure=month.bestsellers()), ""
    recent = {days: month.bestsellers(days) for days in HALF_LIVES}
    picks = {"recent bestsellers": month.half_life(), "recent, best in hindsight": max(recent, key=recent.get)}
    for name, days in picks.items():
        yield name, Result(figure=recent[days]), f"half-life {days} days"
    known, lists = datasets.purchases_before(bench, shop, month.cut), bench.folder / "peer-lists.parquet"
    for name in "popular", "als", "ease":
        if name == "ease" and (items := month.items()) > MOST_EASE_ITEMS:
            skip(work, name, f"each copy of its dense matrix of {items:,} items takes {4 * items**2 / 1e9:.1f} GB")
        elif peer := bench.peer(work, "searches.py", name, known, lists, month.cut):
            yield name, replace(peer, figure=month.recall(lists)), peer.setting


def _mean(results):
    """Mean seconds and figure, and the highest peak of memory."""
    figure = mean(result.figure for result in results)
    if results[0].seconds is None:
        return Result(figure=figure)
    return Result(mean(result.seconds for result in results), max(result.megabytes for result in results), figure)
