"""Logs that do not have a row for each choice: a basket on each line, or a column for each item."""

import csv
import hashlib
import re
from pathlib import Path

from cfduck.errors import CfduckError
from cfduck.load.columns import YES_OR_NO, choose
from cfduck.load.delimited import head_of
from cfduck.load.layout import DELIMITERS, records
from cfduck.load.roles import CELL, USER_IDS, USER_NAMES, Role
from cfduck.load.table import Table
from cfduck.load.text import Text
from cfduck.load.wording import blamed_on


def baskets_as_log(text: Text, label: str, seen: list[str], copy: Path) -> Text:
    """A log in which each line is a user: 7 for line 7 of the first file that `seen` lists, 2-7 of the second."""
    with text.path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    if digest not in seen:
        seen.append(digest)
    prefix = f"{seen.index(digest) + 1}-" if seen.index(digest) else ""
    head = "".join(head_of(text, label))
    # A space sets numbered items apart, but is part of a name.
    delimiter = max((" ", *DELIMITERS) if re.fullmatch(r"[\d\s]*", head) else DELIMITERS, key=head.count)
    lines = 1
    with (
        blamed_on(label, csv.Error),
        text.path.open(encoding="utf-8") as file,
        copy.open("w", encoding="utf-8", newline="") as log,
    ):
        writer = csv.writer(log, lineterminator="\n")
        writer.writerow(["basket", "item"])
        for record in records(file, delimiter, strict=True):
            items = [" ".join(cell.splitlines()) for cell in record.cells if cell.strip()]
            rows = [[f"{prefix}{record.first_line}", item] for item in items] or [[]]
            writer.writerows(rows)
            lines += len(rows)
    return Text(copy, lines, is_well_quoted=True)


def wide_user(given: str | None) -> Role:
    return Role("user", (*USER_IDS, USER_NAMES), given, required=True)


def narrowed(table: Table, user: Role) -> Table:
    """A wide table as a log. Its users are in the column that is named or has a usual name, or else in the first."""
    if user.given or user.groups(table.header):
        choose(table, [user])
    elif len(table.values(0)) > 2 and all(map(YES_OR_NO.fullmatch, table.values(0))):
        raise CfduckError(f"{table.label} has no column of users beside those of its items. Add one.")
    else:
        table.places = {"user": 0}
    heads = [None if place == table.places["user"] else column for place, column in enumerate(table.header)]
    user_type = table.type_of("user")
    with table.reading(every_cell=True) as scope:
        copy = table.scope.new_table(scope.schema)
        table.scope.write(copy, scope.sql("narrowed_cells", heads=heads), is_new=True)
    return Table(
        table.scope, table.label, ["user", "item", CELL], copy.select, [user_type] * bool(user_type), table.title_lines
    )
