"""Both sides vote, each with its share."""

from cfduck.methods._method import Method

METHOD = Method(
    "hybrid",
    sides=("user", "item"),
    voters="hybrid_voters",
    offers="both_offers",
    grid={"rare": (10, 30, 100)},
    is_default=False,
    place=3,
)
