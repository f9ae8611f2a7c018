"""What the files behind a database have settled, so that an update reads the next one as a fresh fit would."""

from dataclasses import dataclass, field
from typing import Any

# The part of the events that came from a format 1 database.
MIGRATED = -1


@dataclass
class Precedent:
    # The reading options that carry over.
    options: dict[str, Any] = field(default_factory=dict)
    # The first log's column for each role, and all of its columns.
    columns: dict[str, str] = field(default_factory=dict)
    header: list[str] = field(default_factory=list)
    catalogue_columns: dict[str, str] = field(default_factory=dict)
    # The table or sheet that each flag last named. The next file need not have it.
    tables: dict[str, str] = field(default_factory=dict)
    # The roles that every log has had; None before the first.
    shared_roles: list[str] | None = None
    # The sides on which 2.0 is another id than 2.
    exact_sides: list[str] = field(default_factory=list)
    # The sides on which 1,001 was read as 1001.
    marked_sides: list[str] = field(default_factory=list)
    decimal_marks: list[str] = field(default_factory=list)
    # Inputs are numbered as parts. Those from `first_added_part` on came by update.
    parts: int = 0
    first_added_part: int | None = None
    # The SHA-256 of each file of baskets, whose lines are numbered apart from another file's.
    basket_files: list[str] = field(default_factory=list)
    # How many rows each file behind a format 1 database had; None if it was never one.
    migrated_sizes: list[int] | None = None
