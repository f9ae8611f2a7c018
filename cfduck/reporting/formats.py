"""Numbers and settings as a reader meets them."""

import math

from cfduck.engine import Row

METHOD_NAMES = {
    "user": "user-based",
    "item": "item-based",
    "hybrid": "hybrid",
    "popular": "bestseller list",
    "fallback": "fixed fallback list",
    "biases": "averages alone",
}
MOST_DECIMALS = 4


def count(value: int) -> str:
    return f"{value:,}"


def counted(value: int, noun: str) -> str:
    return f"{count(value)} {noun}{'' if value == 1 else 's'}"


def percent(share: float) -> str:
    """With one decimal, or more where that would pass for none or all."""
    return f"{share * 100:.{_decimals(min(share, abs(1 - share)))}f}%"


def points(difference: float) -> str:
    """A difference of two shares, in percentage points."""
    return f"{difference * 100:.{_decimals(abs(difference))}f}"


def signed_points(difference: float) -> str:
    return ("+" if difference > 0 else "") + points(difference)


def similarity_name(row: Row) -> str:
    vote = row.get("vote")
    return str(row["similarity"]).replace("_", " ") + (
        f", {vote} votes" if vote not in (None, "similarity") else ""
    )


def setting_name(row: Row) -> str:
    method = METHOD_NAMES[row["method"]]
    return method if row["k"] is None else f"{method}, {similarity_name(row)}, K = {count(row['k'])}"


def _decimals(share: float) -> int:
    return min(MOST_DECIMALS, max(1, -math.floor(math.log10(share * 100)))) if share else 1
