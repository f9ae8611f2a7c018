"""What comes next: the user's latest items vote for the items that tend to follow them."""

from cfduck.methods._method import Method

METHOD = Method(
    "next",
    sides=("item",),
    voters="own_voters",
    offers="item_offers",
    item_voters="latest_voters",
    item_overlaps="successions",
    grid={"sequence": (30, 100)},
    parameters={"memory": 20, "backward": 0.25},
    # K = 100 takes three times as long, for a few percent.
    fit_k=30,
    needs_order=True,
    place=4,
)
