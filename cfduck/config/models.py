"""What can be fitted: similarities, and the settings of lists, baselines and rating models."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from cfduck.methods import METHODS, Method

SIDES = ("user", "item")
VOTES = ("similarity", "frequency", "rating")
RATING_SIMILARITIES = ("cosine", "pearson", "adjusted_cosine", "baseline")

# The most neighbours kept for a side that the lists themselves do not use.
SPARE_K = 100


@dataclass(frozen=True)
class Similarity:
    """overlap / (size(a)^alpha * size(b)^beta + shrinkage), where a shared feature counts n^-gamma.

    Scores are then multiplied by popularity^-delta. With `jaccard` the divisor is the union. With a `centring`,
    centred ratings are compared. `window` and `gap_power` are for a method that goes by the order of a history.
    """

    name: str
    alpha: float = 0.5
    beta: float = 0.5
    gamma: float = 0.0
    delta: float = 0.0
    shrinkage: float = 0.0
    jaccard: bool = False
    centring: str | None = None
    window: int | None = None
    gap_power: float | None = None


COSINE = Similarity("cosine")
CONFIDENCE = Similarity("confidence", alpha=1, beta=0)
SIMILARITIES = {
    similarity.name: similarity
    for similarity in (
        COSINE,
        # beta = 1 orders the hubs' shortlists by size, as the union does.
        Similarity("jaccard", alpha=1, beta=1, jaccard=True),
        Similarity("overlap", alpha=0, beta=0),
        CONFIDENCE,
        Similarity("rare", gamma=0.7, delta=0.15),
        Similarity("focused", beta=0.7, gamma=0.35, delta=0.1),
        Similarity("walk", alpha=0.65, beta=0.35, gamma=0.7),
        Similarity("sequence", alpha=0.4, beta=0.1),
    )
}
ORDER_DEFAULTS = {"window": 10, "gap_power": 0.5}


@dataclass(frozen=True)
class Setting:
    """One way to make lists.

    `user_share` is the part of a hybrid's score that comes from user neighbours, and `trend` a half-life in days.
    `counts` is given only where ways of counting are being compared.
    """

    method: str
    similarity: Similarity
    k: int
    vote: str = "similarity"
    user_share: float | None = None
    trend: float | None = None
    counts: str | None = None

    @property
    def kind(self) -> Method:
        return METHODS[self.method]

    @property
    def sides(self) -> tuple[str, ...]:
        return self.kind.sides

    @property
    def family(self) -> "Setting":
        """What the settings that share their neighbours have in common."""
        return replace(self, k=0, trend=None)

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
class Baseline:
    """A file of sql/baselines, at one of the half-lives that it lists."""

    name: str
    half_life: float | None = None

    def columns(self) -> dict[str, Any]:
        return {"method": self.name, "trend": self.half_life}


Contender = Setting | Baseline


@dataclass(frozen=True)
class RatingSetting:
    """One way to predict ratings."""

    method: str
    similarity: str
    k: int
