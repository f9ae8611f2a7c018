"""Prepares a set of rows for fitting. Leaves `ranked_items`, `members`, `profiles` and `histories`."""

from dataclasses import asdict, dataclass
from typing import Any

from cfduck.config.settings import Modelling
from cfduck.errors import CfduckError
from cfduck.runtime.engine import Engine, Row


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
    extent = _extent(engine, rows, modelling)
    engine.view("candidate_items", items)
    parameters = asdict(modelling) | extent | {"by_rating": by_rating, "counts": modelling.counts or "ignore"}
    for name in "ranked_items", "members", "profiles", "histories":
        engine.create(f"frame/{name}", **parameters)
    for side in "users", "items":
        engine.create("neighbours/none", f"nearest_{side}")
    return Frame(modelling, extent["fitted_rows"], extent["low"], extent["high"], **engine.row("frame/shape"))


def describe_dislikes(engine: Engine, modelling: Modelling) -> list[str]:
    """A note on the ratings that count against an item, since a column of counts can pass for ratings."""
    extent = _extent(engine, "interactions", modelling)
    low, high = extent["low"], extent["high"]
    dislikes = engine.count(f"interactions WHERE rating < {(low + high) / 2!r}::DOUBLE")
    note = (
        f"{dislikes:,} of {extent['fitted_rows']:,} interactions are rated below the middle of the scale "
        f"{low:g} to {high:g}, and count as seen but not liked. --rating-scale or --rating none changes that."
    )
    return [note] if dislikes else []


def _extent(engine: Engine, rows: str, modelling: Modelling) -> Row:
    engine.view("fitted", rows)
    low, high = modelling.rating_scale or (None, None)
    extent = engine.row("frame/extent", low=low, high=high)
    for rating in extent["lowest_rating"], extent["highest_rating"]:
        if rating is not None and not extent["low"] <= rating <= extent["high"]:
            raise CfduckError(f"The log has a rating of {rating:g}, outside the --rating-scale. Widen the scale.")
    return extent
