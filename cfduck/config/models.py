"""What can be fitted: similarities, and the settings of list and rating models."""

from dataclasses import asdict, dataclass, replace
from typing import Any

SIDES = ("user", "item")
METHODS = (*SIDES, "hybrid")
VOTES = ("similarity", "frequency", "rating")
RATING_SIMILARITIES = ("cosine", "pearson", "adjusted_cosine", "baseline")

# The most neighbours kept for a side that the lists themselves do not use.
SPARE_K = 100


@dataclass(frozen=True)
class Similarity:
    """overlap / (size(a)^alpha * size(b)^beta + shrinkage), where a shared feature counts n^-gamma.

    Scores are then multiplied by popularity^-delta. With `jaccard` the divisor is the union.
    """

    name: str
    alpha: float = 0.5
    beta: float = 0.5
    gamma: float = 0.0
    delta: float = 0.0
    shrinkage: float = 0.0
    jaccard: bool = False


COSINE = Similarity("cosine")
SIMILARITIES = {
    similarity.name: similarity
    for similarity in (
        COSINE,
        # beta = 1 orders the hubs' shortlists by size, as the union does.
        Similarity("jaccard", alpha=1, beta=1, jaccard=True),
        Similarity("overlap", alpha=0, beta=0),
        Similarity("confidence", alpha=1, beta=0),
        Similarity("rare", gamma=0.7, delta=0.15),
        Similarity("walk", alpha=0.65, beta=0.35, gamma=0.7),
    )
}


@dataclass(frozen=True)
class Setting:
    """One way to make lists. `user_share` is the part of a score that comes from user neighbours."""

    method: str
    similarity: Similarity
    k: int
    vote: str = "similarity"
    user_share: float | None = None

    @property
    def sides(self) -> tuple[str, ...]:
        return SIDES if self.method == "hybrid" else (self.method,)

    def k_of(self, side: str) -> int:
        return self.k if side in self.sides else min(self.k, SPARE_K)

    def columns(self) -> dict[str, Any]:
        """The setting as a row of the sweep shows it."""
        similarity = self.similarity
        powers = {"alpha": None, "beta": None} if similarity.jaccard else {}
        return asdict(similarity) | powers | asdict(self) | {"similarity": similarity.name}

    @classmethod
    def restored(cls, stored: dict[str, Any]) -> "Setting":
        return replace(cls(**stored), similarity=Similarity(**stored["similarity"]))


@dataclass(frozen=True)
class RatingSetting:
    """One way to predict ratings."""

    method: str
    similarity: str
    k: int
