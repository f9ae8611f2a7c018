"""Settles how ids are spelt and which are skipped."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cfduck.config.reading import Reading
from cfduck.errors import CfduckError
from cfduck.load.precedent import Precedent
from cfduck.load.staging import Inputs
from cfduck.notes import Note, UserId
from cfduck.runtime.engine import Row
from cfduck.runtime.scope import Scope
from cfduck.runtime.sqltext import Sql
from cfduck.text import listed

SIDES = ("user", "item")
ENDING = re.compile(r"(0|-?[1-9]\d*)[.,]00?")


@dataclass(frozen=True)
class Tallies:
    logs: list[Row]
    catalogue: list[Row]

    def any(self, fact: str) -> bool:
        """Whether a fact holds for some row that is kept."""
        return any(group.get(fact) for group in [*self.logs, *self.catalogue] if not group["reason"])


def settle_ids(scope: Scope, inputs: Inputs, reading: Reading, precedent: Precedent) -> Tallies:
    """17850.0 is the id 17850, unless the column has ids such as 1.5."""
    tables = [*inputs.parts.values(), *inputs.catalogues]
    exact = set(precedent.exact_sides)
    tallies = _tallied(scope, inputs, reading, exact)
    if fractional := {side for side in SIDES if tallies.any(f"{side}_has_fraction")} - exact:
        if precedent.migrated_sizes is not None and any(tallies.any(f"{side}_has_ending") for side in fractional):
            raise CfduckError(
                "The new rows have ids such as 1.5 and 2.0, and a database from format 1 does not know whether its "
                "own 2 was written 2.0. Use cfduck fit on all the logs."
            )
        exact |= fractional
        tallies = _tallied(scope, inputs, reading, exact)
    precedent.exact_sides = sorted(exact)
    for side in SIDES:
        is_text = tallies.any(f"{side}_is_text") or any(table.holds_text(side) for table in tables)
        if side in exact:
            spelling = f"concat({side}_number, {side}_rest)"
        elif is_text or id_type(scope, f"earlier_{side}s", side) == "VARCHAR":
            spelling = f"coalesce({side}_number::VARCHAR, {side}_rest)"
        else:
            spelling = f"{side}_number"
        scope.set(**{f"{side}_spelling": Sql(spelling)})
    return tallies


def id_type(scope: Scope, relation: str, side: str) -> str:
    return scope.columns(relation)[f"{side}_id"]


def _tallied(scope: Scope, inputs: Inputs, reading: Reading, exact: set[str]) -> Tallies:
    for side in SIDES:
        skipped = [one for given in getattr(reading, f"skip_{side}s") for one in _spellings(given, side in exact)]
        scope.set(**{f"exact_{side}s": side in exact, f"skipped_{side}s": skipped})
    return Tallies(
        scope.rows("row_tally") if inputs.parts else [], scope.rows("catalogue_tally") if inputs.catalogues else []
    )


def _spellings(given: str, is_exact: bool) -> list[str]:
    """The stored ids that an id to skip stands for. Zeros that can be neither a version nor thousands are ignored."""
    whole = found[1] if (found := ENDING.fullmatch(given)) and not is_exact else given
    lengths = range(3 if len(whole) > 3 else 4, 10) if whole.isdecimal() else ()
    return [whole, *(whole + mark + "0" * zeros for zeros in lengths for mark in ".,")]


def unmatched_skips(scope: Scope, reading: Reading, exact: Sequence[str]) -> Iterator[Note]:
    found = (
        {(row["side"], row["id"]) for row in scope.rows("skipped_ids")}
        if reading.skip_users or reading.skip_items
        else set()
    )

    def unmatched(side: str, ids: Sequence[str]) -> list[str]:
        return [one for one in ids if not found & {(side, spelt) for spelt in _spellings(one, side in exact)}]

    for user in unmatched("user", reading.skip_users):
        yield Note("--skip-users names ", UserId(user), ", who matches no row. Write the id as the log has it.")
    if items := unmatched("item", reading.skip_items):
        yield Note(f"--skip-items names {listed(items)}, which matches no row. Write the id as the log has it.")
