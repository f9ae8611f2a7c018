"""Reads files that refer to a log's users and items: the stock, a segment, what was sent, another model's lists."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from cfduck.config.reading import Origin, Reading, Source, files_of, origins
from cfduck.errors import CfduckError
from cfduck.load.columns import check_ids
from cfduck.load.formats import Opener, Wanted
from cfduck.load.ids import PATTERNS
from cfduck.load.precedent import Precedent
from cfduck.load.roles import ITEM, USER_IDS, USER_NAMES, Like, Names, Role, key
from cfduck.load.table import Table
from cfduck.runtime.composer import Table as Stored
from cfduck.runtime.engine import Row
from cfduck.runtime.scope import Scope
from cfduck.text import listed, shown

# The names that say that a column holds ids, and the weaker ones.
USUAL: dict[str, tuple[Names, Names]] = {
    "user": (USER_IDS[:2], (*USER_IDS[2:], USER_NAMES)),
    "item": (ITEM[:1], ITEM[1:]),
}
BARE_IDS = frozenset({"id", "ids", "code"})
# A list's order, by the fields that the loader reads as numbers.
ORDERS = {
    "position": frozenset({"rank", "ranking", "position", "place"}),
    "rating": frozenset({"score", "prediction", "predictedrating", "probability", "relevance", "rating"}),
}


@dataclass(frozen=True)
class Matched:
    """`table` has the columns of matched_rows.sql, and `tally` is the row of match_tally.sql."""

    label: str
    sides: Sequence[str]
    table: Stored
    tally: Row
    title_lines: int

    def known(self, side: str) -> int:
        return int(self.tally[f"{side}s"] - self.tally[f"unknown_{side}s"])

    def notes(self, *, names_users: bool = True) -> Iterator[str]:
        if self.title_lines:
            yield f"{self.label}: lines above the header were passed over: {self.title_lines:,}."
        for side in self.sides:
            if unknown := self.tally[f"unknown_{side}s"]:
                example = f", such as {shown(self.tally[f'unknown_{side}'])}" if names_users or side == "item" else ""
                yield f"{self.label}: {unknown:,} of {self.tally[f'{side}s']:,} {side} ids match nothing{example}."


@dataclass(frozen=True)
class IdFiles:
    """`scope` sees the log's `users` and `items`, and `columns` names the log's column for each."""

    scope: Scope
    columns: Mapping[str, str]
    reading: Reading
    scratch: Path

    def read(self, source: Source, label: str, *sides: str, ranked: bool = False) -> Matched:
        work = self.scope.child("given")
        with ExitStack() as cleanup:
            opener = Opener(work, self.reading, Precedent(), self.scratch, cleanup)
            tables = [table for one in _each(source) for table in self._open(opener, one, label, sides, ranked)]
            if not tables:
                raise CfduckError(f"{label} names no file. Give at least one.")
            return self.match(work, tables, label, sides)

    @staticmethod
    def match(work: Scope, tables: Sequence[Table], label: str, sides: Sequence[str]) -> Matched:
        for part, table in enumerate(tables):
            with table.reading() as scope:
                work.collect(
                    "given_ids", "given_rows", scope, part=part, has_ranks="position" in table.places, **PATTERNS
                )
        semicolon_parts = [part for part, table in enumerate(tables) if table.has_semicolons]
        work.bind(unread_numbers="unread_merits").keep("matched_rows", semicolon_parts=semicolon_parts)
        work.free("given_ids")
        titles = sum(table.title_lines for table in tables)
        return Matched(label, sides, work.table("matched_rows"), work.row("match_tally"), titles)

    def _open(self, opener: Opener, origin: Origin, label: str, sides: Sequence[str], ranked: bool) -> Iterator[Table]:
        # Named apart from a log's roles, or a single column of ids such as Ann Lee would be split at its spaces.
        roles = {side: Role(f"{side} ids", self._names(side, sides), required=True) for side in sides}
        orders = {name: Role(name, (names,)) for name, names in ORDERS.items() if ranked}
        is_path = isinstance(origin, Path)
        wanted = Wanted([*roles.values(), *orders.values()], self.reading.table, self.reading.sheet)
        # A frame's columns are read only where they fit a role.
        anything = Role("any", (Like(".*"),))
        for table in opener.open(origin, wanted if is_path else replace(wanted, roles=[anything])):
            places = {side: groups[0] for side, role in roles.items() if (groups := role.groups(table.columns))}
            if not places and len(table.header) == len(sides) and not ranked:
                # A first line that names nothing may be ids. If it was a header after all, it is counted as unknown.
                if table.has_header_line:
                    (table,) = opener.open(origin, replace(wanted, no_header=True))
                places = {side: [place] for place, side in enumerate(sides)}
            for side in sides:
                if len(places.get(side, ())) != 1:
                    raise CfduckError(
                        f"{label}: {table.label} needs one column named {side}_id. It has {listed(table.columns)}."
                    )
                table.places[side] = places[side][0]
            check_ids(table)
            found = [(name, groups[0][0]) for name, role in orders.items() if (groups := role.groups(table.columns))]
            if ranked and not found:
                raise CfduckError(
                    f"{label}: {table.label} needs a column named rank or score. It has {listed(table.columns)}."
                )
            table.places.update(found[:1])
            yield table

    def _names(self, side: str, sides: Sequence[str]) -> Names:
        """An export's name comes first, then the log's."""
        own = [{key(name)} for name in (f"{side}_id", self.columns.get(side)) if name and not name.isdecimal()]
        ids, others = USUAL[side]
        return (*own, *ids, *([BARE_IDS] if len(sides) == 1 else []), *others)


def _each(source: Source) -> Iterator[Origin]:
    for origin in origins(source):
        yield from (files_of(origin) or [origin]) if isinstance(origin, Path) else [origin]
