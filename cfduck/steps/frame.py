"""Prepares a set of rows for fitting. Leaves `ranked_items`, `members`, `profiles` and `histories`."""

from dataclasses import asdict, dataclass
from typing import Any

from cfduck.engine import Engine
from cfduck.errors import CfduckError
from cfduck.settings import Modelling


@dataclass(frozen=True)
class Frame:
    """The facts about those tables that later statements take as parameters."""

    modelling: Modelling
    fitted_rows: int
    low: float
    high: float
    item_count: int
    longest_history: int
    strongest: float
    is_binary: bool
    choosers: int

    @property
    def span(self) -> int:
        """A power of two above every item index."""
        return 1 << self.item_count.bit_length()

    @property
    def parameters(self) -> dict[str, Any]:
        return vars(self.modelling) | vars(self) | {"span": self.span}


def build_frame(engine: Engine, rows: str, modelling: Modelling, *, by_rating: bool, items: str = "items") -> Frame:
    """`rows` and `items` name the tables to fit and to recommend from."""
    engine.view("fitted", rows)
    engine.view("candidate_items", items)
    low, high = modelling.rating_scale or (None, None)
    extent = engine.row("frame/extent", low=low, high=high)
    for rating in extent["lowest_rating"], extent["highest_rating"]:
        if rating is not None and not extent["low"] <= rating <= extent["high"]:
            raise CfduckError(f"The log has a rating of {rating:g}, outside the --rating-scale. Widen the scale.")
    parameters = asdict(modelling) | extent | {"by_rating": by_rating, "counts": modelling.counts or "ignore"}
    for name in "ranked_items", "members", "profiles", "histories":
        engine.create(f"frame/{name}", **parameters)
    for side in "users", "items":
        engine.create("neighbours/none", f"nearest_{side}")
    return Frame(modelling, extent["fitted_rows"], extent["low"], extent["high"], **engine.row("frame/shape"))
