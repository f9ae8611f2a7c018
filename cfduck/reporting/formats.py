"""Numbers, dates and settings as a reader meets them, in ASCII."""

import math
from datetime import datetime

from cfduck.runtime.engine import Row

METHOD_NAMES = {"user": "user-based", "item": "item-based", "next": "what comes next", "biases": "averages alone"}
MOST_DECIMALS = 4


def count(value: float) -> str:
    return f"{value:,.0f}"


def counted(value: int, noun: str) -> str:
    return f"{count(value)} {noun}{'' if value == 1 else 's'}"


def days(value: float) -> str:
    return f"{value:,.3g} day{'' if value == 1 else 's'}" if value < 100 else counted(round(value), "day")


def decimal(value: float, places: int = 3) -> str:
    """With more places where the value would pass for zero."""
    return f"{value:,.{places}f}" if not value or abs(value) >= 10**-places else f"{value:.2g}"


def plain(value: float) -> str:
    return f"{value or 0:,g}"


def percent(share: float) -> str:
    """With one decimal, or more where that would pass for none or all."""
    return f"{share * 100:.{_decimals(min(share, abs(1 - share)))}f}%"


def round_percent(share: float) -> str:
    return f"{plain(share * 100)}%"


def points(difference: float) -> str:
    """A difference of two shares, in percentage points."""
    return f"{difference * 100 or 0:.{_decimals(abs(difference))}f}"


def signed_points(difference: float) -> str:
    return ("+" if difference > 0 else "") + points(difference)


def round_points(difference: float) -> str:
    return ("+" if difference > 0 else "") + plain(difference * 100)


def times(ratio: float) -> str:
    """With more decimals the nearer it is to 1."""
    return f"{ratio:,.{1 if ratio >= 1.5 else 2 if ratio >= 1.01 else 3}f} times"


def day(moment: datetime) -> str:
    return f"{moment.day} {moment:%B %Y}"


def short_day(moment: datetime) -> str:
    return f"{moment.day} {moment:%b}"


def band_name(row: Row) -> str:
    """A band of history length."""
    if row["shortest"] == row["longest"]:
        return counted(row["shortest"], "item") if row["shortest"] else "no history"
    return f"{count(row['shortest'])} to {count(row['longest'])} items"


def method_name(method: str) -> str:
    return METHOD_NAMES.get(method, method)


def family_name(row: Row) -> str:
    """A method's setting, but for its K."""
    similarity, vote, trend = row["similarity"], row.get("vote"), row.get("trend")
    parts = (
        method_name(row["method"]),
        similarity.replace("_", " "),
        vote not in (None, "similarity") and f"{vote} votes",
        row.get("counts") and f"{row['counts']} counts",
        trend and f"trend {days(trend)}",
    )
    return ", ".join(part for part in parts if part)


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def _decimals(share: float) -> int:
    return min(MOST_DECIMALS, max(1, -math.floor(math.log10(share * 100)))) if share else 1
