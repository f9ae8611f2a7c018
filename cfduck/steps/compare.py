"""--compare: other models' lists, which are judged beside the chosen setting and take no part in choosing it."""

from collections.abc import Iterator, Mapping

from cfduck.config.job import Job
from cfduck.config.models import SIDES
from cfduck.config.reading import Reading
from cfduck.errors import CfduckError
from cfduck.load.id_files import IdFiles, Matched
from cfduck.load.table import typed_table
from cfduck.methods import METHODS
from cfduck.notes import Note
from cfduck.runtime import graph
from cfduck.runtime.scope import Scope
from cfduck.runtime.sqltext import literal
from cfduck.runtime.workspace import Workspace
from cfduck.steps.panel import Panel
from cfduck.text import shown


def read_compared(space: Workspace, job: Job, columns: Mapping[str, str], stored: str | None) -> None:
    """Leave `all_given_lists` in the root scope, and their names in its $compared.

    `stored` is the table of those that an earlier command compared, if they are to be judged again.
    """
    root, given = space.scope, dict(job.comparing.compare or {})
    if given and not (job.holdout.cut or root.parameters["has_test"]):
        raise CfduckError(
            "--compare needs --cut or --test, so that the other model can have learnt from just the rows that cfduck "
            "learns from."
        )
    if taken := {name.lower() for name in given} & {*METHODS, *(file.name for file in graph.in_stage("baselines"))}:
        raise CfduckError(f"--compare cannot use the name {shown(min(taken))}, which is cfduck's own. Give another.")
    names = []
    with root.child("compared") as scope:
        files = IdFiles(scope, columns, Reading(encoding=job.reading.encoding), space.spill)
        for name, source in given.items():
            found = files.read(source, f"--compare {name}", *SIDES, ranked=True)
            _check(found)
            space.notes += map(Note, found.notes(names_users=False))
            names.append(_keep(root, scope, name, found, job.modelling.top))
        for name, found in _earlier(scope, stored) if stored else ():
            if name not in given:
                names.append(_keep(root, scope, name, found, job.modelling.top))
    root.set(compared=sorted(names))


def try_compared(panel: Panel, compared: Mapping[int, str]) -> None:
    for number, name in compared.items():
        panel.scope.collect("all_lists", "entered_lists", settings=[number], contender=name)
    panel.measure(list(compared))


def listless_notes(home: Scope, compared: Mapping[int, str]) -> Iterator[Note]:
    for number, name in compared.items():
        found = home.row("listless_users", settings=[number])
        if found["listless"]:
            share = f"{found['listless']:,} of the {found['users']:,} judged users"
            yield Note(f"{shown(name)} has no list for {share}. They count as misses.")


def _check(found: Matched) -> None:
    if not found.tally["rows"]:
        raise CfduckError(f"{found.label} has no rows. Give a user, an item and a rank or score on each.")
    if unranked := found.tally["unranked"]:
        raise CfduckError(f"{found.label}: the rank or score is not a number in {unranked:,} of its rows. Mend them.")
    for side in SIDES:
        if not found.known(side):
            raise CfduckError(f"{found.label}: none of its {side} ids is in the log. Write them as the log has them.")


def _keep(root: Scope, scope: Scope, name: str, found: Matched, top: int) -> str:
    root.collect(
        "all_given_lists", "given_lists", scope.child("lists").bind(matched_rows=found.table), contender=name, top=top
    )
    return name


def _earlier(scope: Scope, stored: str) -> Iterator[tuple[str, Matched]]:
    for row in scope.engine.execute(f"SELECT DISTINCT contender FROM {stored}"):
        name, work = row["contender"], scope.child("stored")
        table = typed_table(
            work, name, f"SELECT user_id, item_id, rank FROM {stored} WHERE contender = {literal(name)}"
        )
        table.places = {"user": 0, "item": 1, "position": 2}
        yield name, IdFiles.match(work, [table], name, SIDES)
