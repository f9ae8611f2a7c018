"""What a command skipped or assumed. A user's id is a field of its own, so that a shared page can leave it out."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from cfduck.text import shown


@dataclass(frozen=True)
class UserId:
    id: str


class Note:
    """A sentence in parts, such as Note("Most rows belong to ", UserId("guest"), ".")."""

    def __init__(self, *parts: str | UserId) -> None:
        self.parts = parts

    def __str__(self) -> str:
        return "".join(part if isinstance(part, str) else f"the user {shown(part.id)}" for part in self.parts)

    @property
    def public(self) -> str:
        return "".join(part if isinstance(part, str) else "one user" for part in self.parts)


def left_out(row: Mapping[str, Any]) -> str:
    """A row of `left_out`, in words."""
    return f"Left out of the {row['source']}: {row['rows']:,} ({row['reason']})."
