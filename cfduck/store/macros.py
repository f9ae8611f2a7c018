"""Assembles the stored macros from the same files that the pipeline scores with.

DuckDB 1.x must be able to run them. It has no function `if`, so these files write CASE.
"""

from typing import Any

from cfduck.runtime.statements import filled, redirected, statement
from cfduck.steps.model import Model

STORED = {name: f"cf.{name}" for name in ("histories", "ranked_items", "nearest_items", "rating_offsets")}
RATING_TABLES = {"postings": "cf.rating_vectors AS postings", "sizes": "cf.rating_sizes"}
FILTERS = {"allow": "NULL", "deny": "NULL", "category": "NULL"}
HISTORY = {"repeats": "false", "ignore": "NULL"}


def id_macros(id_types: dict[str, str]) -> dict[str, str]:
    """Each scalar macro's name, and the text that follows it in CREATE MACRO."""
    body = statement("macros/as_id").removeprefix("SELECT ")
    return {
        f"as_{side}_id": "(given) AS " + filled(body, {"numeric": kind == "BIGINT"}, given="given", id_type=kind)
        for side, kind in id_types.items()
    }


def table_macros(model: Model) -> dict[str, str]:
    """Each table macro's name, and the text that follows it in CREATE MACRO."""
    method, rules = model.recipe.setting.method, model.recipe.modelling.extend_with_rules
    # A filter can shorten any list, so here the rules always follow the scored items.
    parameters = model.parameters | {"short": 2**31}
    top = {"top": str(parameters["top"])}
    by_items = (
        "macros/offered_neighbours",
        "score/item_offers",
        "macros/barred",
        "macros/item_votes as votes",
    )
    of_user: tuple[str, ...] = ("macros/cf_asker", "macros/user_history as own_history")
    if method == "item":
        of_user += by_items
    else:
        stored_votes = (
            "macros/own_neighbours",
            "macros/offered_histories",
            "score/user_offers",
            f"score/{method}_votes as stored_votes",
        )
        of_user += (*by_items[:-1], *stored_votes, "macros/model_votes as votes")
    scores = "macros/extended_scores as ranked_scores" if rules else "macros/ranked_scores"
    listing = ("score/scores", scores, "macros/cf_eligible")
    all_votes = ("score/scores", "macros/extended_votes as all_votes") if rules else ("macros/all_votes",)
    of_basket = ("macros/basket_history as own_history", *by_items)

    def macro(sql: str, *required: str, **optional: str) -> str:
        return _definition(redirected(sql, STORED), parameters, required, optional)

    def of_side(side: str, *files: str) -> str:
        return statement(*files) if side in model.sides else filled(statement("macros/unfitted"), {"side": side})

    macros = {
        "recommend": macro(statement("macros/recommend", *of_user, *listing), "for_user", **top, **FILTERS, **HISTORY),
        "recommend_for": macro(
            of_side("item", "macros/recommend", *of_basket, *listing),
            "basket",
            **top,
            **FILTERS,
            repeats="false",
        ),
        "explain": macro(
            statement("macros/explain", *of_user, "macros/cf_subject", *all_votes),
            "for_user",
            "for_item",
            **HISTORY,
        ),
        "similar_items": macro(of_side("item", "macros/similar_items"), "for_item", **top, **FILTERS, min_overlap="1"),
        "similar_users": macro(of_side("user", "macros/similar_users"), "for_user", **top, min_overlap="1"),
    }
    if model.rating_parameters:
        sql = redirected(statement("macros/predict"), STORED | RATING_TABLES)
        everybody = {"first": 0, "last": 2**31 - 1, "ks": [model.rating_parameters["k"]]}
        macros["predict"] = _definition(sql, model.rating_parameters | everybody, ("for_user", "for_item"), {})
    return macros


def _definition(sql: str, parameters: dict[str, Any], required: tuple[str, ...], optional: dict[str, str]) -> str:
    signature = ", ".join([*required, *(f'"{name}" := {default}' for name, default in optional.items())])
    arguments = {name: f'"{name}"' for name in (*required, *optional)}
    # A query tool passes NULL for a field that was left empty.
    arguments |= {name: f'coalesce("{name}", {default})' for name, default in optional.items() if default != "NULL"}
    return f"({signature}) AS TABLE\n{filled(sql, parameters, **arguments)}"
