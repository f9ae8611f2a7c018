"""Users' text as it is shown: in a message, a terminal or a page. It is never obeyed."""

import unicodedata
from collections.abc import Sequence

# These reverse the text that follows them.
DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
LONGEST_VALUE = 60
MOST_LISTED = 20


def printable(text: str) -> str:
    """`text` with every character that would move the cursor or start an escape sequence spelt out."""
    return "".join(
        ascii(character)[1:-1]
        if unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp") or character in DIRECTION_MARKS
        else character
        for character in text
    )


def shown(text: str) -> str:
    return repr(text[:LONGEST_VALUE]) + ("..." if len(text) > LONGEST_VALUE else "")


def listed(texts: Sequence[str], most: int = MOST_LISTED) -> str:
    rest = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(map(shown, texts[:most])) + rest
