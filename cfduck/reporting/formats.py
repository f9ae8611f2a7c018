"""Numbers and settings as a reader meets them."""

import math
import re

from cfduck.runtime.engine import Row

METHOD_NAMES = {
    "user": "user-based",
    "item": "item-based",
    "hybrid": "hybrid",
    "next": "next",
    "recent": "recent",
    "again": "again",
    "popular": "bestseller list",
    "fallback": "fixed fallback list",
    "biases": "averages alone",
}
MOST_DECIMALS = 4
LONGEST_NAME = 100
# The overrides among these would reverse the text that follows them.
CONTROLS = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
SKIPPED_USERS = re.compile(r"""(?<=--skip-users )(?:'[^']*'|"'"|[^\s'])+""")
NAMED_USER = re.compile(r"""the user (['"])(?:\\.|(?!\1).)*\1""")


def count(value: int) -> str:
    return f"{value:,}"


def counted(value: int, noun: str) -> str:
    return f"{count(value)} {noun}{'' if value == 1 else 's'}"


def decimal(value: float, places: int = 3) -> str:
    """With more places where the value would pass for zero."""
    return f"{value:,.{places}f}" if not value or abs(value) >= 10**-places else f"{value:.2g}"


def percent(share: float) -> str:
    """With one decimal, or more where that would pass for none or all."""
    return f"{share * 100:.{_decimals(min(share, abs(1 - share)))}f}%"


def points(difference: float) -> str:
    """A difference of two shares, in percentage points."""
    return f"{difference * 100:.{_decimals(abs(difference))}f}"


def signed_points(difference: float) -> str:
    return ("+" if difference > 0 else "") + points(difference)


def tick(value: float) -> str:
    return typeset(f"{value or 0:,g}")


def tick_whole(value: float) -> str:
    """Nothing for a tick between two whole numbers."""
    return tick(value) if value.is_integer() else ""


def tick_percent(share: float) -> str:
    return f"{tick(share * 100)}%" if share <= 1 else ""


def tick_points(difference: float) -> str:
    return ("+" if difference > 0 else "") + tick(difference * 100)


def band_name(row: Row) -> str:
    """A band of history length."""
    if row["shortest"] == row["longest"]:
        return "1 item" if row["shortest"] else "no history"
    return f"{count(row['shortest'])}\N{EN DASH}{count(row['longest'])} items"


def similarity_name(row: Row) -> str:
    vote = row.get("vote")
    return str(row["similarity"]).replace("_", " ") + (f", {vote} votes" if vote not in (None, "similarity") else "")


def setting_name(row: Row) -> str:
    method = METHOD_NAMES[row["method"]]
    return method if row["k"] is None else f"{method}, {similarity_name(row)}, K = {count(row['k'])}"


def typeset(text: str) -> str:
    """Our own words with true minus signs, and no line break inside a value of K. A terminal gets ASCII."""
    return re.sub(r"(?<!\w)-(?=\d)", "\N{MINUS SIGN}", text).replace("K = ", "K\xa0=\xa0")


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def clipped(text: str, length: int = LONGEST_NAME) -> str:
    """A user's text, short enough for the page and with its control characters made visible."""
    shown = CONTROLS.sub("\N{REPLACEMENT CHARACTER}", text[:length])
    return shown + ("\N{HORIZONTAL ELLIPSIS}" if len(text) > length else "")


def anonymous(note: str) -> str:
    """A note of the run without the id of the user that it blames."""
    return NAMED_USER.sub("one user", note)


def anonymous_command(command: str) -> str:
    return SKIPPED_USERS.sub("ID,...", command)


def _decimals(share: float) -> int:
    return min(MOST_DECIMALS, max(1, -math.floor(math.log10(share * 100)))) if share else 1
