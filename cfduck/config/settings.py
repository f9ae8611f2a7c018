"""The options of the commands that fit, in groups. Those for reading logs are in `reading`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from cfduck.config.models import RATING_SIMILARITIES, SIMILARITIES, VOTES
from cfduck.config.options import Options, expanded, number, one_of, option, several, switch, whole
from cfduck.errors import CfduckError
from cfduck.methods import METHODS
from cfduck.text import LONGEST_VALUE, printable

MAX_K = 10_000
MAX_TOP = 1_000
MIN_MEMORY = 200_000_000
PERSONAL = "personal"
BYTES = {"m": 1e6, "g": 1e9, "t": 1e12, "mi": 2**20, "gi": 2**30, "ti": 2**40}


def _database(given: Any) -> Path:
    if str(given).startswith(":memory:"):
        raise ValueError("the results need a file")
    return expanded(given)


def _moment(given: Any) -> datetime:
    try:
        moment = datetime.fromisoformat(str(given))
    except ValueError:
        raise ValueError("give a date such as 2024-03-01, or a time such as 2024-03-01T12:00") from None
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment


def _scale(given: Any) -> tuple[float, float]:
    ends = several(number(-1e9, 1e9))(given)
    if len(ends) != 2 or ends[0] > ends[1]:
        raise ValueError("give the lowest and the highest rating, such as 1,5")
    return ends[0], ends[1]


def _bytes(given: Any) -> int:
    if isinstance(given, int) and given >= MIN_MEMORY:
        return given
    match = re.fullmatch(r"(\d+(?:\.\d+)?) *([mgt]i?)b?", str(given).strip().lower())
    if not match or not MIN_MEMORY <= float(match[1]) * BYTES[match[2]] < 2**60:
        raise ValueError("give a size of at least 200MB, such as 2GB")
    return int(float(match[1]) * BYTES[match[2]])


def _half_life(given: Any) -> float:
    return 0.0 if str(given).strip().lower() in ("none", "0", "0.0") else number(0.001, 1e6)(given)


def _named_files(given: Any) -> dict[str, Any]:
    texts = [given] if isinstance(given, str) else given
    pairs = list(given.items()) if isinstance(given, Mapping) else [str(one).partition("=")[::2] for one in texts]
    named = {str(name).strip(): source for name, source in pairs}
    if not all(named) or any(source is None or (isinstance(source, str) and not source) for source in named.values()):
        raise ValueError("write it like als=lists.csv")
    if len(named) < len(pairs) or any(printable(name) != name or len(name) > LONGEST_VALUE for name in named):
        raise ValueError("give each model a short name of its own")
    return named


def _power(text: str) -> Any:
    return option(None, "X", text, number(0, 2))


@dataclass(frozen=True)
class Output(Options):
    """Where the results go."""

    db: Path | None = option(None, "PATH", "The DuckDB file. Default: the log's name + .duckdb, here.", _database)
    replace: bool = switch("Replace the database's events, even those that came by update.")


@dataclass(frozen=True)
class Stages(Options):
    """Looking inside."""

    keep_stages: Path | None = option(None, "FOLDER", "Leave every intermediate table and statement here.", expanded)


@dataclass(frozen=True)
class Reporting(Options):
    """The report."""

    html: Path | None = option(None, "PATH", "The report. Default: beside the database, as .html.", expanded)


@dataclass(frozen=True)
class Holdout(Options):
    """What is predicted. Default: the last periods of a timed log, else each user's latest choice."""

    backtest: int | None = option(None, "N", "How many periods to predict. Default: 3.", whole(1, 100))
    horizon: float | None = option(
        None, "DAYS", "The length of a period. Default: 28, or less for a short log.", number(0.001, 36_500)
    )
    last: int | None = option(None, "N", "Hold out each user's last N interactions.", whole(1, 10**6))
    cut: datetime | None = option(None, "DATE", "Hold out everything from this date on (UTC).", _moment)
    share: float | None = option(None, "X", "Hold out this random share of the rows.", number(0.001, 0.999))
    seed: int = option(20260218, "N", "The seed of everything random.", whole(0, 2**62))


@dataclass(frozen=True)
class Comparing(Options):
    """Other models."""

    compare: dict[str, Any] | None = option(
        None,
        "NAME=FILE",
        "Judge another model's lists too: user, item, and rank or score. Needs --cut or --test; may be repeated.",
        _named_files,
        repeatable=True,
    )


@dataclass(frozen=True)
class Grid(Options):
    """Which settings are fitted. Lists are comma-separated."""

    methods: tuple[str, ...] = option((), "LIST", f"Of {', '.join(METHODS)}.", several(one_of(METHODS)))
    similarity: tuple[str, ...] = option(
        (),
        "LIST",
        f"For lists: {', '.join(SIMILARITIES)}. For ratings: {', '.join(RATING_SIMILARITIES)}.",
        several(one_of(tuple(dict.fromkeys([*SIMILARITIES, *RATING_SIMILARITIES])))),
    )
    k: tuple[int, ...] = option((), "LIST", "Numbers of neighbours.", several(whole(1, MAX_K)))
    vote: tuple[str, ...] = option(
        ("similarity",),
        "LIST",
        f"What a neighbour's vote weighs: {', '.join(VOTES)}.",
        several(one_of(VOTES)),
    )
    trend: tuple[float, ...] = option(
        (), "DAYS,...|none", "Favour what has been chosen of late, with this half-life.", several(_half_life)
    )
    user_share: float | None = option(None, "X", "The user-based part of a hybrid. Default: 0.5.", number(0.01, 0.99))
    alpha: float | None = _power("Replace the power of an entity's own size.")
    beta: float | None = _power("Replace the power of the neighbour's size.")
    gamma: float | None = _power("Replace the discount of common features.")
    delta: float | None = _power("Replace the discount of popular items in scores.")
    shrinkage: float | None = option(None, "X", "Add this to the similarity's divisor.", number(0, 10_000))
    window: int | None = option(None, "N", "For next: how far apart two items may be. Default: 10.", whole(1, 1000))
    gap_power: float | None = _power("For next: replace the discount of items that are far apart.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.user_share and "hybrid" not in self.methods:
            raise CfduckError("--user-share has a use only with --methods hybrid.")


@dataclass(frozen=True)
class Search(Options):
    """The search for a setting."""

    trials: int = option(50, "N", "How many settings to try.", whole(1, 10_000))


@dataclass(frozen=True)
class Modelling(Options):
    """What holds for every setting."""

    top: int = option(10, "N", "The length of each list.", whole(1, MAX_TOP))
    min_overlap: int = option(1, "N", "Keep no pair that shares fewer users or items.", whole(1, 10**9))
    counts: str | None = option(
        None,
        "HOW",
        "How repeats count: ignore, log, sqrt or raw. Default: ignore, or log if it tests better on a count column; "
        "raw with --event-weights.",
        one_of(("ignore", "log", "sqrt", "raw")),
    )
    half_life: float | None = option(None, "DAYS", "Halve a choice's weight in this time.", number(0.001, 1e6))
    rating_scale: tuple[float, float] | None = option(
        None, "LOW,HIGH", "The ends of the rating scale. Default: from the ratings.", _scale
    )
    repeats: bool = switch("Recommend, and count as hits, items that the user has; lists start with those.")
    within_category: bool = switch("Compare items only within their category.")
    extend_with_rules: bool = switch("Extend a short list through association rules before any fallback.")
    catalogue_order: bool = switch("Break ties and fall back in the catalogue's order, not by popularity.")


@dataclass(frozen=True)
class Storing(Options):
    """The stored lists."""

    store: str | None = option(
        None,
        "NAME",
        f"Store the {PERSONAL} lists, or a rival's such as recent. Default: those that led on the choosing users.",
        lambda given: str(given).strip().lower(),
    )


@dataclass(frozen=True)
class Machine(Options):
    """What the run may use."""

    memory_limit: int | None = option(None, "SIZE", "Such as 2GB. Default: half the memory.", _bytes)
    threads: int | None = option(None, "N", "Default: one per core.", whole(1, 1024))
    temp_dir: Path | None = option(None, "FOLDER", "Where data spills. Default: beside the database.", expanded)
    batch_size: int | None = option(None, "N", "Joined rows per batch. Default: by size.", whole(1, 10**12))


@dataclass(frozen=True)
class Resources(Machine):
    """What the run may use."""

    max_pairs: float = option(2e10, "N", "The most pairs that one fit may compare.", number(1, 1e18))
    cluster: str | None = option(None, "ADDRESS", "Run the batches on this Dask scheduler's workers.", str)
    shared_dir: Path | None = option(None, "FOLDER", "A folder that all of the cluster's workers share.", expanded)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.shared_dir and not self.cluster:
            raise CfduckError("--shared-dir has a use only with --cluster.")


@dataclass(frozen=True)
class World(Options):
    """The demo's generated data."""

    subscribers: int = option(360, "N", "How many subscribers to generate.", whole(2, 20_000_000))
    seed: int = option(20260218, "N", "The seed of the generator.", whole(0, 2**62))
