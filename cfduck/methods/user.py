"""User-based: the most similar users vote for what they like."""

from cfduck.methods._method import Method

METHOD = Method(
    "user",
    sides=("user",),
    voters="neighbour_voters",
    offers="user_offers",
    # Discounting common items spreads a user's neighbours out, so more of them help.
    grid={"cosine": (30, 100), "focused": (30, 100), "rare": (30, 100, 300)},
    place=1,
)
