"""Makes filtered lists for many users in one batched pass, from the stored tables and the files of sql/score."""

from cfduck.config.models import SIDES
from cfduck.notes import Note
from cfduck.runtime.planner import EVERYTHING
from cfduck.runtime.scope import Scope
from cfduck.runtime.workspace import Workspace
from cfduck.steps.lists import OFFER_SCAN, scoring_parameters, wire_scoring
from cfduck.steps.model import Recipe
from cfduck.steps.reasons import find_reasons
from cfduck.store.attach import stored

# The first pass considers this many of a user's best items for each place of the list.
LEADING = 3


class Mailer:
    """`scope` sees the inputs of sql/campaign that come from files, and has its parameters."""

    def __init__(self, space: Workspace, scope: Scope, recipe: Recipe) -> None:
        self.space, self.scope = space, scope
        self.setting = recipe.scoring
        self.extends = recipe.modelling.extend_with_rules and not recipe.rival
        (facts,) = scope.engine.execute(stored("model_facts").select)
        self.rival = recipe.rival if facts["is_personal_rival"] else None
        fit = vars(recipe.modelling) | facts
        scope.set(**scoring_parameters(fit, self.setting, {side: facts[f"{side}_unit"] for side in SIDES}))
        scope.set(span=facts["span"], repeats=fit["repeats"], settings=[0], round=None, **EVERYTHING)
        scope.set(stored_trend=self.setting.trend or 0.0, trend_list=[self.setting.trend or 0.0])
        scope.bind(members=stored("members"), histories=stored("histories"), stored_ranked_items=stored("ranked_items"))
        scope.bind(nearest_users=stored("nearest_users") if "user" in self.setting.sides else "no_neighbours")
        scope.bind(nearest_items="no_neighbours" if recipe.rival else stored("nearest_items"))
        scope.bind(recipients="addressees", item_trends="cf_trends", asked_items="wanted_items")
        scope.set(own_first=fit["repeats"] and self.rival == recipe.rival)

    def make(self) -> None:
        """Bind `exported`."""
        scope = self.scope
        for name in "offered_items", "sent_pairs", "addressees", "stored_profiles":
            scope.keep(name)
        scope.bind(profiles=scope.table("stored_profiles"))
        for name in "shared_askers", "wanted_items":
            scope.keep(name)
        sizes = scope.row("offer_sizes")
        scope.set(leading_items=LEADING * scope.parameters["top"] + 2 * sizes["sent"])
        # Where the cap leaves little room, the leading items would seldom fill a list.
        passes = [("leading_keys", False)] if sizes["room"] >= LEADING * scope.parameters["top"] else []
        passes += [("scored_keys", False), *([("scored_keys", True)] if self.extends else [])]
        for keys, with_rules in passes:
            self._rank(keys, with_rules=with_rules)
        for name in "scored_heads", "mailed_lists":
            scope.keep(name)
        scope.bind(lists=scope.table("mailed_lists"), exported="stored_recommendations")
        scope.bind(user_names=scope.table("addressees"), item_names=stored("ranked_items"))
        with scope.child("reasons") as reasons:
            reasons.bind(askers="shared_askers", ranked_items=stored("ranked_items"))
            find_reasons(self.space, scope, reasons, self.setting)
        tally = scope.row("mailing_tally")
        if tally["short"]:
            short = f"{tally['short']:,} of {tally['users']:,} lists have fewer than {scope.parameters['top']} items"
            self.space.notes.append(Note(f"{short}: no more pass the filters."))

    def _rank(self, keys: str, *, with_rules: bool) -> None:
        """One pass, over the lists that are still short."""
        home, kind = self.scope, self.setting.kind
        askers = "short_askers" if "offered_tops" in home else "shared_askers"
        with home.child("scoring", extend_with_rules=with_rules, short=2**31) as scope:
            if askers == "short_askers" and not scope.keep(askers):
                return
            # An item that is not on offer needs no votes, unless they go into a rule or a hybrid's shares.
            if not with_rules and len(kind.sides) == 1:
                offered = scope.child("offered").bind(ranked_items=home.table("offered_items"))
                scope.collect("discounts", "discounts", offered)
            scope.bind(ranked_items=stored("ranked_items"), askers=askers, work="vote_work", tried_keys=keys)
            wire_scoring(scope, self.setting, self.rival)
            scanned = scope.keep(kind.offers) + scope.count("ranked_items")
            scope.keep("vote_work")
            ranks = "capped_ranks" if scope.parameters["cap"] else "offered_ranks"
            self.space.planner.keep(scope, ranks, ranks, scope, "lists", OFFER_SCAN * scanned)
            home.collect("offered_tops", ranks, scope)
            home.set(own_source=scope.parameters["own_source"])
