"""The one similarity routine. It reads `vectors(entity, feature, value)`; users, items and orders take turns."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass

from cfduck.config.models import Similarity
from cfduck.errors import CfduckError
from cfduck.notes import Note, UserId
from cfduck.runtime.composer import Table
from cfduck.runtime.scope import Scope
from cfduck.runtime.sqltext import Sql
from cfduck.runtime.workspace import Workspace
from cfduck.steps.hubs import without_hubs
from cfduck.text import shown

# What scanning one posting costs a batch, in joined rows. With hubs the postings are wide, and in another order.
SCAN_COST = 1 / 3
HUB_SCAN_COST = 3
NO_LIMIT = 2**62


class TooMuchWork(CfduckError):
    """A fit would compare more pairs than it may."""

    def __init__(self, reason: Note) -> None:
        super().__init__(str(reason))
        self.reason = reason

    def note(self, consequence: str) -> Note:
        return Note(f"{consequence} ", *self.reason.parts)


@dataclass(frozen=True)
class SelfJoin:
    """A self-join that is ready to run. `scope` sees `pair_overlaps`, and the `work` that they cost."""

    scope: Scope
    scanned: int
    has_hubs: bool


@dataclass(frozen=True)
class Neighbours:
    scope: Scope
    table: Table
    k: int
    unit: float


@contextmanager
def vectors_of(scope: Scope, side: str) -> Iterator[Scope]:
    """Yields where to leave the side's `vectors`. Then `scope` has them, kept apart by category if that is asked."""
    if side == "item" and scope.parameters["within_category"]:
        with scope.child("whole") as whole:
            yield whole
            scope.collect("vectors", "category_vectors", whole)
    else:
        yield scope


def measure(scope: Scope, side: str, similarity: Similarity, k: int) -> None:
    """Store the `sizes` of the scope's `vectors`, and set their fixed points."""
    scope.set(**asdict(similarity), window_size=similarity.window, side=side, k=k, is_centred=bool(similarity.centring))
    scope.set(reach=2 * similarity.window if similarity.window else NO_LIMIT, promising=Sql("TRUE"))
    scope.keep("sizes")
    scope.set(**scope.row("units"))


def self_join(scope: Scope, *, asked: str | None, limit: float, overlaps: str = "cooccurrence") -> SelfJoin:
    """Plan the pairs of the `asked` entities, or of all. `scope` has been through `measure`.

    The `limit` on pairs is for everybody, even when few are asked, so that a sweep refuses what its refit would.
    """
    joined = scope.child("pairs").bind(all_probes="vectors", offered="vectors")
    joined.keep("features")
    may_have_hubs = scope.parameters["is_binary"] and overlaps == "cooccurrence"
    hubs = without_hubs(scope, joined, limit) if may_have_hubs else None
    joined = hubs or joined.bind(probes="batch_probes", postings="sorted_postings", pair_overlaps=overlaps)
    if limit < NO_LIMIT:
        _check_pairs(joined, joined.row("pair_count")["pairs"], limit)
    joined.bind(asked_probes="some_probes" if asked else "all_probes", work="pair_work")
    if asked:
        joined.bind(asked=asked).keep("some_probes")
    joined.keep("pair_work")
    postings = joined.keep("hub_postings" if hubs else "sorted_postings")
    return SelfJoin(joined, int(postings * (HUB_SCAN_COST if hubs else SCAN_COST)), bool(hubs))


def rank_neighbours(space: Workspace, home: Scope, join: SelfJoin, name: str, relation: str | None = None) -> Table:
    """Run the batches, and store their nearest in `home` as `name`. `relation` is a file that reads `top_k`."""
    scope = join.scope
    side, k = scope.parameters["side"], scope.parameters["k"]
    entities = scope.parameters[f"{side}_count"]
    step = 2**31 >> entities.bit_length()
    packed = scope.parameters["longest"] < step or not scope.parameters["keeps_common"]
    scope.set(step=step, packed=packed, keeps_self=side == "user", kept=k + (side == "user"))
    if side == "user":
        relation = "with_twins" if scope.parameters["has_twins"] else "without_twins"
    space.planner.keep(home, name, relation or "top_k", scope, f"{side} neighbours", join.scanned, entities)
    return home.table(name)


def check_work(scope: Scope, limit: float) -> None:
    """Refuse the planned `work` if it is over the limit."""
    (planned,) = scope.engine.execute(f"SELECT coalesce(sum(work), 0) AS pairs FROM {scope.table('work')}")
    _check_pairs(scope, planned["pairs"], limit)


def _check_pairs(scope: Scope, pairs: int, limit: float) -> None:
    if pairs <= limit:
        return
    side, busiest = scope.parameters["side"], scope.row("busiest")
    other = "item" if side == "user" else "user"
    raise TooMuchWork(
        Note(
            f"Finding {side} neighbours would compare {pairs:,} pairs, over the limit of {limit:,.0f}; ",
            UserId(busiest["id"]) if other == "user" else f"the item {shown(busiest['id'])}",
            f" alone links {busiest['links']:,} {side}s. "
            f"Use --methods {other}, leave that {other} out of the log, or raise --max-pairs.",
        )
    )
