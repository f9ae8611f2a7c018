"""Item-based: each item that the user likes votes for the items most similar to it."""

from cfduck.methods._method import Method

METHOD = Method(
    "item",
    sides=("item",),
    voters="own_voters",
    offers="item_offers",
    grid={"cosine": (10, 30, 100), "walk": (10, 30, 100)},
    outclassed=("cosine",),
    place=2,
)
