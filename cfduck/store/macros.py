"""Composes the stored macros from the same files that the pipeline scores with."""

from functools import partial
from typing import Any

from cfduck.config.models import Setting
from cfduck.runtime.composer import Table
from cfduck.runtime.planner import EVERYTHING
from cfduck.runtime.scope import Scope
from cfduck.runtime.sqltext import Sql, literal
from cfduck.steps.lists import scoring_parameters, wire_scoring
from cfduck.steps.model import Model

FILTERS = {"allow": None, "deny": None, "category": None}
AUDIENCE_SIZE = 100
NO_NEIGHBOURS = "This database has no {side} neighbours. Fit them with: cfduck fit LOG --methods {side}"
NO_ORDERS = (
    "This database has no orders. Fit it on a log that has them, and name their column with --order. "
    "cf.rules has what the same users chose."
)


def scalar_macros(scope: Scope, model_id: str) -> dict[str, str]:
    """Each scalar macro's name, and the text that follows it in CREATE MACRO."""
    selects = {"check_model": scope.sql("check_model", given=Sql("given"), model_id=model_id)}
    for side in "user", "item":
        kind = scope.columns(f"{side}s")[f"{side}_id"]
        selects[f"{side}_id_of"] = scope.sql("as_id", numeric=kind == "BIGINT", given=Sql("given"), id_type=Sql(kind))
    return {name: "(given) AS " + select.removeprefix("SELECT ") for name, select in selects.items()}


def model_parameters(model: Model, setting: Setting | None = None) -> dict[str, Any]:
    """What the views and macros are written with. `setting` is the stored one, unless given."""
    fit, units = model.scope.parameters, {side: found.unit for side, found in model.neighbours.items()}
    return dict(fit) | scoring_parameters(fit, setting or model.recipe.setting, units)


def table_macros(model: Model, model_id: str) -> dict[str, str]:
    """Each table macro's name, and the text that follows it in CREATE MACRO."""
    modelling = model.recipe.modelling
    user, plain = _for_user(model), Scope(model.scope.engine).set(**model_parameters(model))
    top, history = {"top": modelling.top}, {"repeats": modelling.repeats, "ignore": None}

    def lacking(lack: str) -> tuple[Scope, str]:
        return plain.child("lacking", lack=lack), "unfitted"

    def of_side(side: str, scope: Scope, name: str) -> tuple[Scope, str]:
        return (scope, name) if side in model.neighbours else lacking(NO_NEIGHBOURS.format(side=side))

    together = plain, "bought_together"
    if not plain.parameters["has_order"]:
        together = lacking(NO_ORDERS)
    elif model.scope.sources["item_rules"] == "no_neighbours":
        together = lacking("This database has no rules. Fit them with a higher --max-pairs.")
    macro = partial(_macro, model_id)
    macros = {
        "recommend": macro(user, "recommend", "for_user", **top, **FILTERS, **history),
        "recommend_for": macro(
            *of_side("item", _for_basket(model), "recommend"), "basket", **top, **FILTERS, repeats=False
        ),
        "explain": macro(user, "explain", "for_user", "for_item", **history),
        "similar_items": macro(*of_side("item", plain, "similar_items"), "for_item", **top, **FILTERS, min_overlap=1),
        "similar_users": macro(*of_side("user", plain, "similar_users"), "for_user", **top, min_overlap=1),
        "audience": macro(
            *of_side("item", _for_item(model), "audience"), "for_item", top=AUDIENCE_SIZE, repeats=modelling.repeats
        ),
        "bought_together": macro(*together, "for_item", **top, **FILTERS, min_overlap=1),
    }
    if model.ratings:
        macros["predict"] = macro(_for_rating(model.ratings), "predict", "for_user", "for_item")
    return macros


def _for_user(model: Model) -> Scope:
    rival, setting = model.recipe.rival, model.recipe.scoring
    scope = _scoring(model, setting).set(own_first=model.recipe.modelling.repeats and rival == model.personal_rival)
    scope.bind(askers="cf_asker", nearest_users="cf_neighbours")
    if rival:
        scope.bind(nearest_items="no_neighbours")
    else:
        _bind_links(scope)
    both = {"voters": "cf_voters", "model_voters": setting.kind.voters, "offers": "both_offers"}
    sides = both if "user" in setting.sides else {}
    return wire_scoring(scope, setting, model.personal_rival, own_history="cf_history", barred="cf_barred", **sides)


def _for_basket(model: Model) -> Scope:
    """A basket has no user neighbours, so its items vote whichever method won."""
    stored = model.recipe.setting
    setting = stored
    if "user" in stored.sides:
        setting = Setting("item", stored.similarity, stored.k_of("item"), stored.vote, trend=stored.trend)
    scope = _scoring(model, setting).set(own_first=False, ignore=None)
    _bind_links(scope.bind(askers="cf_visitor"))
    return wire_scoring(scope, setting, own_history="cf_basket", barred="cf_barred")


def _for_item(model: Model) -> Scope:
    """Users' items vote for the one item, whichever method won."""
    kind = model.recipe.setting.kind
    scope = Scope(model.scope.engine).set(**model_parameters(model))
    scope.set(score_unit=scope.parameters["item_unit"], vote="similarity", follows=kind.needs_order)
    return scope.bind(own_history="cf_profiles", item_voters=kind.item_voters, ranked_items=_stored("ranked_items"))


def _scoring(model: Model, setting: Setting) -> Scope:
    # A filter can shorten any list, so here the rules always follow the scored items.
    parameters = model_parameters(model, setting) | {"short": 2**31, "settings": [0], "trend_list": [setting.trend]}
    scope = Scope(model.scope.engine).set(**parameters | EVERYTHING)
    scope.bind(histories=_stored("histories"), ranked_items=_stored("ranked_items"), item_trends="cf_trends")
    return scope.bind(stored_ranked_items=_stored("ranked_items"), asked_items="cf_own_items", places="cf_list")


def _bind_links(scope: Scope) -> None:
    scope.bind(nearest_items="cf_own_links", rule_links=_stored("nearest_items"), reason_links=_stored("nearest_items"))


def _for_rating(ratings: Scope) -> Scope:
    scope = Scope(ratings.engine).set(**dict(ratings.parameters) | EVERYTHING, ks=[ratings.parameters["k"]])
    scope.bind(cells="cf_cells", probes="cf_probes", pair_overlaps="cooccurrence")
    return scope.bind(
        postings=_stored("rating_vectors"), sizes=_stored("rating_sizes"), rating_offsets=_stored("rating_offsets")
    )


def _stored(name: str) -> Table:
    return Table("cf", name)


def _macro(model_id: str, scope: Scope, name: str, /, *required: str, **optional: Any) -> str:
    signature = ", ".join([*required, *(f'"{one}" := {literal(default)}' for one, default in optional.items())])
    arguments = {one: f'"{one}"' for one in (*required, *optional)}
    # A query tool passes NULL for a field that was left empty.
    arguments |= {one: f'coalesce("{one}", {literal(value)})' for one, value in optional.items() if value is not None}
    body = scope.sql(name, model_id=model_id, **{one: Sql(text) for one, text in arguments.items()})
    return f"({signature}) AS TABLE\n{body}"
