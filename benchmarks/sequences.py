"""One fit on all but each user's last item, with lists for everybody, scored on that item."""

from dataclasses import replace

import datasets
from measure import show
from scoring import file_recall, held_out


def next_item(bench, data):
    work, lists = f"{data}: `fit --methods next`", bench.folder / "peer-lists.parquet"
    train, test = datasets.last_item_split(bench, data)
    with held_out(test) as connection:
        own = bench.cfduck(work, "fit", train, "--methods", "next")
        own = replace(own, figure=file_recall(connection, own.db))
        show(work, own)
        if peer := bench.peer(work, "searches.py", "als", train, lists):
            peer = replace(peer, figure=file_recall(connection, lists))
            ratios = f"{own.figure / peer.figure:.2f} times its recall in {own.seconds / peer.seconds:.0%} of its time"
            show(work, own, "als", peer, f"{ratios}; {peer.setting}")
