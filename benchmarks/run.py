"""cfduck beside its peers, its rivals and its release. Prints the rows of a Markdown table as they are measured.

    pip install -e ".[benchmarks]"
    python benchmarks/run.py --data FOLDER --keep WORK [CASE...]

FOLDER holds gowalla/, movielens-small/, online-retail/, groceries/ and amazon-sequences/. Without it, only generated
data is used. Before Python 3.13, RecTools needs NumPy 1 and so an environment of its own: see --peers-python.
"""

import argparse
import os
import tempfile
from functools import partial
from pathlib import Path

import datasets
import growth
import same_work
from audience import campaign
from bench import LONG_RUN, Bench
from defaults import judged
from honesty import claims
from measure import HEADER
from next_month import CUTS, next_month
from questions import questions
from sequences import next_item

PUBLIC = {
    **{f"run-{data}": partial(judged, command="run", data=data) for data in datasets.LOGS},
    "tune-gowalla": partial(judged, command="tune", data="gowalla"),
    **{f"month-{shop}": partial(next_month, shop=shop) for shop in CUTS},
    **{f"repeats-{shop}": partial(next_month, shop=shop, repeats=True) for shop in CUTS},
    "next-beauty": partial(next_item, data="beauty"),
    **{f"questions-{data}": partial(questions, data=data) for data in ("gowalla", "retail")},
    "campaign-retail": campaign,
    "sweeps-gowalla": same_work.gowalla_sweeps,
    "sweeps-retail": same_work.retail_sweeps,
    "fit-gowalla": same_work.gowalla_fit,
    "fit-movielens": same_work.movielens_fit,
    "ratings-movielens": same_work.movielens_ratings,
}
GENERATED = {
    **{f"honesty-{kind}": partial(claims, kind=kind) for kind in ("fashion", "structureless", "taste", "clear_taste")},
    "hub-ratings": growth.hub_ratings,
    "scale": growth.scale,
    "demo": same_work.demo,
    "world-100k": partial(same_work.world, subscribers=100_000),
    "world-1m": partial(same_work.world, subscribers=1_000_000),
    "shop": same_work.shop,
    "loading": same_work.loading,
}
CASES = PUBLIC | GENERATED


def parser():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("cases", nargs="*", metavar="CASE", help=f"of {', '.join(CASES)}; default: all")
    add("--data", default=os.environ.get("CFDUCK_DATA"), metavar="FOLDER", help="the folder of public data")
    add("--keep", type=Path, metavar="WORK", help="keep the inputs and databases in this folder, for the next run")
    add(
        "--repeats", type=int, default=3, metavar="N", help=f"take the median of N times under {LONG_RUN} s; default: 3"
    )
    add("--peers", type=lambda text: text.split(","), metavar="NAME,...", help="run only these peers, or none")
    add("--peers-python", action="append", metavar="PYTHON", help="a Python with peers; of several, the first with one")
    add("--released-python", metavar="PYTHON", help="a Python with an earlier cfduck, to time the same commands")
    add("--logs", type=int, default=100, metavar="N", help="the logs of each honesty case; default: 100")
    add("--rows", type=int, default=50_000_000, metavar="N", help="the rows of the scale case; default: 50 million")
    return parser


def main():
    options = parser().parse_args()
    usable = CASES if options.data else GENERATED
    if set(options.cases) - set(usable):
        parser().error(f"choose from {', '.join(usable)}" + ("" if options.data else "; the other cases need --data"))
    print(HEADER, flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for name in options.cases or usable:
            CASES[name](Bench(options, folder))


if __name__ == "__main__":
    main()
