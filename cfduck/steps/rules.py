"""The stored item side: association rules, by the one similarity routine, and the neighbours that share its work."""

from cfduck.config.models import CONFIDENCE, Setting
from cfduck.runtime.scope import Scope
from cfduck.runtime.workspace import Workspace
from cfduck.steps.neighbours import Neighbours, TooMuchWork, measure, rank_neighbours, self_join, vectors_of
from cfduck.steps.sides import plan_side

RULES_KEPT = 100


def neighbours_and_rules(space: Workspace, home: Scope, setting: Setting, limit: float) -> Neighbours:
    """The item neighbours. Where their self-join counts what the rules need, `home` gets `item_rules` from it too."""
    with home.child("items", rules_kept=RULES_KEPT) as both:
        work = both.child("work")
        join = plan_side(work, setting, "item", limit)
        # Hubs and a window leave pairs out, and an overlap of small weights can round to nothing.
        has_small_weights = not work.parameters["is_binary"] or setting.similarity.gamma > 1
        has_all_pairs = not (join.has_hubs or setting.kind.needs_order or has_small_weights)
        if has_all_pairs and not home.parameters["has_order"]:
            rank_neighbours(space, both, join, "neighbours_and_rules", "top_k_and_rules")
            work.close()
            home.collect("stored_item_neighbours", "only_neighbours", both)
            home.collect("item_rules", "only_rules", both)
        else:
            rank_neighbours(space, home, join, "stored_item_neighbours")
    return Neighbours(home, home.table("stored_item_neighbours"), setting.k_of("item"), join.scope.parameters["unit"])


def find_rules(space: Workspace, home: Scope) -> None:
    """Leave `item_rules` in `home`, unless they are there. They count orders where the log has them, else users."""
    vectors = "order_vectors" if home.parameters["has_order"] else "item_vectors"
    home.bind(rule_vectors=vectors).set(as_sets=True)
    if home.parameters["has_order"]:
        home.keep("order_items")
    home.set(**home.row("basket_count"))
    if "item_rules" in home:
        return
    with home.child("rules", is_binary=True, rules_kept=RULES_KEPT) as scope:
        with vectors_of(scope, "item") as whole:
            whole.bind(vectors=vectors).keep(vectors)
        measure(scope, "item", CONFIDENCE, RULES_KEPT)
        scope.keep("twins")
        try:
            join = self_join(scope, asked=None, limit=space.resources.max_pairs)
        except TooMuchWork as refusal:
            space.notes.append(refusal.note("No rules are stored."))
            home.bind(item_rules="no_neighbours")
        else:
            space.planner.keep(
                home, "item_rules", "top_rules", join.scope, "rules", join.scanned, home.parameters["item_count"]
            )
