"""Writes the stored lists, or a mailing, to a file."""

from pathlib import Path

from cfduck.config.exporting import Mailing, Writing
from cfduck.config.options import flag
from cfduck.config.reading import Reading, input_paths
from cfduck.config.settings import Machine, Resources
from cfduck.errors import CfduckError
from cfduck.load.id_files import IdFiles
from cfduck.notes import Note
from cfduck.query.mailing import Mailer
from cfduck.query.questions import has_format_1_model, outdated
from cfduck.query.spreadsheet import guarded
from cfduck.runtime.engine import Row
from cfduck.runtime.files import drafted, require_folder
from cfduck.runtime.scope import Scope
from cfduck.runtime.workspace import Workspace, workspace
from cfduck.store.attach import attach_results, require_model, stored
from cfduck.store.earlier import stored_precedent
from cfduck.store.recipe import stored_recipe

# Excel reads a CSV as UTF-8 only behind a byte order mark.
BYTE_ORDER_MARK = "\ufeff"
# Each option that names files, the input of sql/campaign that it fills, and the ids that it holds.
ID_FILES = {
    "users": ("listed_users", "user"),
    "allow_file": ("allowed_items", "item"),
    "deny_file": ("denied_items", "item"),
    "exclude": ("sent_rows", "user", "item"),
}


def export_lists(db: Path, path: Path, mailing: Mailing, writing: Writing, machine: Machine) -> list[Note]:
    """Returns the notes on ids that match nothing, and on lists that are short."""
    if path.suffix.lower() not in (".csv", ".parquet"):
        raise CfduckError(f"Cannot tell the format of {path.name!r}. End its name in .csv or .parquet.")
    require_folder(path)
    # Scratch space goes beside the output, since the database may be in a read-only folder.
    with workspace(path, Resources(**vars(machine))) as space, space.step("exporting"):
        run = require_model(attach_results(space.engine, db))
        is_format_1 = has_format_1_model(space.engine)
        space.engine.execute("USE memory")
        _claim(path, db, run, mailing, writing)
        scope = space.scope.set(top=mailing.top or run["top"], cap=mailing.max_per_category)
        scope.set(has_users=mailing.users is not None, has_allowed=mailing.allow_file is not None)
        scope.bind(users=stored("users"), items=stored("items"), finished_lists=stored("recommendations"))
        is_stored = not mailing.filters_items and scope.parameters["top"] <= run["top"]
        if not is_stored and is_format_1:
            raise outdated("Filtering or lengthening the lists")
        if mailing.max_per_category and not scope.row("category_count")["categories"]:
            raise CfduckError("--max-per-category needs categories. Fit the database with --items.")
        _read_ids(space, run, mailing)
        if is_stored:
            is_whole = mailing.users is None and not mailing.top
            scope.bind(exported="finished_lists" if is_whole else "stored_mailing")
        else:
            Mailer(space, scope, stored_recipe(run)).make()
        drafted(path, lambda draft: _write(scope, draft, path.suffix.lower(), writing.plain), space.cleanup)()
    return space.notes


def _claim(path: Path, db: Path, run: Row, mailing: Mailing, writing: Writing) -> None:
    if not path.exists():
        return
    sources = [source for name in ID_FILES if (source := getattr(mailing, name)) is not None]
    inputs = [db, *(file for source in sources for file in input_paths(source, Reading()) if file.exists())]
    if path.name in run["input"] or any(map(path.samefile, inputs)):
        raise CfduckError(f"{path.name!r} is an input, so it is left alone. Give another name.")
    if not writing.overwrite:
        raise CfduckError(f"{path.name!r} exists, so it is left alone. Give another name, or --overwrite.")


def _read_ids(space: Workspace, run: Row, mailing: Mailing) -> None:
    encoding = mailing.encoding or stored_precedent(run).options.get("encoding")
    reading = Reading(table=mailing.table, sheet=mailing.sheet, encoding=encoding)
    files = IdFiles(space.scope, run["columns"] or {}, reading, space.spill)
    for name, (relation, *sides) in ID_FILES.items():
        if (source := getattr(mailing, name)) is None:
            space.scope.bind(**{relation: "no_ids"})
            continue
        found = files.read(source, flag(name), *sides)
        notes = list(found.notes())
        if name in ("users", "allow_file") and not found.known(sides[0]):
            fault = " ".join(notes) if found.tally["rows"] else f"{flag(name)} lists no {sides[0]}s."
            raise CfduckError(f"{fault} The mailing would be empty, so nothing is written. Check the file.")
        space.notes += map(Note, notes if found.tally["rows"] else [f"{flag(name)} has no rows, and bars nothing."])
        space.scope.bind(**{relation: found.table})


def _write(scope: Scope, draft: Path, kind: str, plain: bool) -> None:
    engine, sql = scope.engine, scope.sql("exported")
    header = BYTE_ORDER_MARK + ",".join(scope.columns("finished_lists")) + "\n"
    options = "FORMAT parquet" if kind == ".parquet" else "FORMAT csv"
    if kind == ".csv" and not plain:
        sql = guarded(engine, sql)
        options += ", HEADER false, PREFIX $header, SUFFIX E'\\n'"
    engine.execute(f"COPY ({sql}) TO $file ({options})", file=str(draft), header=header)
