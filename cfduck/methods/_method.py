"""What a method declares."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Method:
    """A score is the sum of votes (sql/score/votes.sql), and a vote is a voter's weight times what it offers."""

    name: str
    # The neighbours that it needs: of users, of items or both.
    sides: tuple[str, ...]
    # The files that supply these inputs of sql/score and sql/neighbours.
    voters: str
    offers: str
    item_voters: str = "liked_voters"
    item_overlaps: str = "cooccurrence"
    # The values of K for each similarity of the default grid. The first similarity is the one that `fit` takes.
    grid: dict[str, tuple[int, ...]] = field(default_factory=dict)
    # Similarities of the grid that seldom win, which `run` and `tune` try only if --methods is given.
    outclassed: tuple[str, ...] = ()
    fit_k: int = 100
    # The values of its own $parameters.
    parameters: dict[str, float] = field(default_factory=dict)
    needs_order: bool = False
    is_default: bool = True
    # Its place in the sweep.
    place: int = 100
