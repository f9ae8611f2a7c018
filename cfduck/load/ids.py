"""Settles how ids are spelt and which are skipped."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from cfduck.config.reading import Reading
from cfduck.errors import CfduckError
from cfduck.load.precedent import Precedent
from cfduck.load.staging import Inputs
from cfduck.notes import Note, UserId
from cfduck.runtime.engine import Row
from cfduck.runtime.scope import Scope
from cfduck.runtime.sqltext import Sql
from cfduck.text import listed, shown

SIDES = ("user", "item")
ENDING = re.compile(r"(0|-?[1-9]\d*)[.,]00?")
SPACERS = " \u00a0\u202f'\u2019"
PATTERNS = {
    # A whole number of up to 18 digits with thousands marks: 1,001 or 1,00,001, 1.001, 1 001 or 1'001.
    "marked_id": (
        r"-?[1-9]\d{0,2}(((,\d{3}){1,5}|(,\d\d){1,6},\d{3})(\.00?)?|(\.\d{3}){1,5}(,00?)?"
        rf"|([{SPACERS}]\d{{3}}){{1,5}}([.,]00?)?)"
    ),
    "id_marks": r"[.,]00?$|[^-\d]",
    "parted_digits": rf"-?\d+([.,{SPACERS}]\d+)+",
}
REFIT = "Use cfduck fit on all the logs."


@dataclass(frozen=True)
class Tallies:
    logs: list[Row]
    catalogue: list[Row]

    def any(self, fact: str) -> bool:
        """Whether a fact holds for some row that is kept."""
        return any(group.get(fact) for group in [*self.logs, *self.catalogue] if not group["reason"])


def settle_ids(scope: Scope, inputs: Inputs, reading: Reading, precedent: Precedent) -> tuple[Tallies, list[Note]]:
    """Bind `staged_rows` and `staged_catalogue`. 17850.0 and 17,850 are 17850, unless other ids such as 1.5 say no."""
    tables = [*inputs.parts.values(), *inputs.catalogues]
    stored_as_text = [side for side in SIDES if id_type(scope, f"earlier_{side}s", side) == "VARCHAR"]
    as_written = {f"staged_{name}": scope.table(f"written_{name}") for name in ("rows", "catalogue")}
    scope.set(**PATTERNS)
    notes: list[Note] = []
    with scope.child("as_written").bind(**as_written) as written:
        tallies = _tallied(written, inputs, reading, precedent)
        facts = []
        if tables and (stored_as_text or any(tallies.any(f"{side}_has_marks") for side in SIDES)):
            typed_parts = [part for part, table in inputs.parts.items() if table.types]
            written.keep(
                "written_ids", typed_parts=typed_parts, typed_catalogue=any(c.types for c in inputs.catalogues)
            )
            facts = written.rows("mark_facts")
        marked = [found["side"] for found in facts if _has_thousands(found, inputs, reading, precedent, notes)]
        if marked:
            scope.collect("marked_ids", "unmarked_ids", written, marked_sides=marked)
    scope.bind(**{"staged_rows": "unmarked_rows", "staged_catalogue": "unmarked_catalogue"} if marked else as_written)
    fractional = {found["side"] for found in facts if found["may_have_fraction"]} - {*marked, *precedent.exact_sides}
    _check_stored_spellings(fractional, tallies, precedent)
    precedent.exact_sides = sorted({*precedent.exact_sides, *fractional})
    precedent.marked_sides = sorted({*precedent.marked_sides, *marked})
    if marked or fractional:
        tallies = _tallied(scope, inputs, reading, precedent)
    _set_skips(scope, reading, precedent)
    for side in SIDES:
        if side in precedent.exact_sides:
            spelling = f"concat({side}_number, {side}_rest)"
        elif side in stored_as_text or tallies.any(f"{side}_is_text") or any(one.holds_text(side) for one in tables):
            spelling = f"coalesce({side}_number::VARCHAR, {side}_rest)"
        else:
            spelling = f"{side}_number"
        scope.set(**{f"{side}_spelling": Sql(spelling)})
    return tallies, notes


def id_type(scope: Scope, relation: str, side: str) -> str:
    return scope.columns(relation)[f"{side}_id"]


def _has_thousands(found: Row, inputs: Inputs, reading: Reading, precedent: Precedent, notes: list[Note]) -> bool:
    """Whether a side's ids such as 1,001 are numbers. In doubt they stay text, or stop a load that has 1001 too."""
    side, twin = found["side"], found["twin"]
    if not found["has_marked"] or found["has_fraction"] or found["is_typed"] or found.get(f"has_{reading.decimal}"):
        return False
    if found["is_stored"]:
        if twin:
            raise CfduckError(
                f"The database keeps {side} ids such as {shown(twin)} as they were written, and the new rows would "
                f"add the same number in another spelling. {REFIT}"
            )
        return False
    is_settled = side in precedent.marked_sides
    has_semicolons = any(table.has_semicolons for table in [*inputs.parts.values(), *inputs.catalogues])
    has_doubtful_mark = found["doubts_point"] or (found["doubts_comma"] and has_semicolons)
    if reading.decimal or not (has_doubtful_mark or (found["has_code"] and not is_settled)):
        return True
    same, apart = ("comma", "point") if found["has_point"] else ("point", "comma")
    way_out = f"If the marks are thousands marks, give --decimal {same}."
    if twin or is_settled:
        example = f", such as {shown(twin)}," if twin else ""
        keep = f" To keep them apart, give --decimal {apart}." if found[f"has_{apart}"] and not is_settled else ""
        raise CfduckError(f"Some {side} ids{example} may be other ids written with thousands marks. {way_out}{keep}")
    notes.append(Note(f"Some {side} ids may be numbers with thousands marks, but are kept as written. {way_out}"))
    return False


def _check_stored_spellings(fractional: Collection[str], tallies: Tallies, precedent: Precedent) -> None:
    """Ids with fractions make every spelling an id of its own, so the database must still know its spellings."""
    for side in sorted(fractional):
        if side in precedent.marked_sides:
            raise CfduckError(f"The new rows have {side} ids such as 1.5, but the stored had thousands marks. {REFIT}")
        if precedent.migrated_sizes is not None and tallies.any(f"{side}_has_ending"):
            raise CfduckError(
                "The new rows have ids such as 1.5 and 2.0, and a database from format 1 does not know whether its "
                f"own 2 was written 2.0. {REFIT}"
            )


def _tallied(scope: Scope, inputs: Inputs, reading: Reading, precedent: Precedent) -> Tallies:
    _set_skips(scope, reading, precedent)
    return Tallies(
        scope.rows("row_tally") if inputs.parts else [], scope.rows("catalogue_tally") if inputs.catalogues else []
    )


def _set_skips(scope: Scope, reading: Reading, precedent: Precedent) -> None:
    for side in SIDES:
        skipped = [one for given in getattr(reading, f"skip_{side}s") for one in _spellings(given, side, precedent)]
        scope.set(**{f"exact_{side}s": side in precedent.exact_sides, f"skipped_{side}s": skipped})


def _spellings(given: str, side: str, precedent: Precedent) -> list[str]:
    """The stored ids that an id to skip stands for. Zeros that can be neither a version nor thousands are ignored."""
    if side in precedent.marked_sides and re.fullmatch(PATTERNS["marked_id"], given):
        return [given, re.sub(PATTERNS["id_marks"], "", given)]
    whole = found[1] if (found := ENDING.fullmatch(given)) and side not in precedent.exact_sides else given
    lengths = range(3 if len(whole) > 3 else 4, 10) if whole.isdecimal() else ()
    return [whole, *(whole + mark + "0" * zeros for zeros in lengths for mark in ".,")]


def unmatched_skips(scope: Scope, reading: Reading, precedent: Precedent) -> Iterator[Note]:
    if not (reading.skip_users or reading.skip_items):
        return
    found = {(row["side"], row["id"]) for row in scope.rows("skipped_ids")}

    def unmatched(side: str, ids: Sequence[str]) -> list[str]:
        return [one for one in ids if not found & {(side, spelt) for spelt in _spellings(one, side, precedent)}]

    for user in unmatched("user", reading.skip_users):
        yield Note("--skip-users names ", UserId(user), ", who matches no row. Write the id as the log has it.")
    if items := unmatched("item", reading.skip_items):
        yield Note(f"--skip-items names {listed(items)}, which matches no row. Write the id as the log has it.")
