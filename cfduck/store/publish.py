"""Writes the results into the schema cf. Everything here runs inside the target's one transaction.

Results come in three parts: the data, its evaluation and the model. A command replaces the parts that it made.
It keeps the others if they describe the same data; an update also keeps the evaluation, marked as stale.
"""

import json
from collections.abc import Collection

from cfduck.runtime.engine import Row
from cfduck.runtime.scope import Scope
from cfduck.runtime.sqltext import Sql
from cfduck.steps.evaluate import Evaluation
from cfduck.steps.model import Model
from cfduck.store.attach import ALIAS, stored
from cfduck.store.macros import model_parameters, scalar_macros, table_macros
from cfduck.store.recipe import written_recipe
from cfduck.store.target import Target
from cfduck.store.writing import define, store

DATA = ("users", "items", "labels", "event_rows", "events", "choices", "interactions", "left_out", "run", "history")
EVALUATION = (
    *("sweep", "trials", "sparsity_sweep", "rating_sweep", "popularity_bias"),
    *("verdict", "contenders", "backtest", "user_results", "user_groups", "history_results", "segment_results"),
    "compared_lists",
)


def part_of(name: str) -> str:
    return "data" if name in DATA else "evaluation" if name in EVALUATION else "model"


def clear(target: Target, kept_parts: Collection[str]) -> None:
    for found in target.objects:
        if part_of(found["name"]) not in kept_parts:
            target.engine.execute(f"DROP {found['kind']} {ALIAS}.cf.{found['name']}")


def publish_evaluation(evaluation: Evaluation) -> None:
    for name in evaluation.tables:
        store(evaluation.scope.engine, name, evaluation.scope.sql(name))


def publish_model(model: Model) -> None:
    scope, engine = model.scope, model.scope.engine
    for name in "ranked_items", "members", "recommendations":
        store(engine, name, scope.sql(f"stored_{name}"))
    for name in "histories", "nearest_items", "nearest_users", "item_rules":
        store(engine, name, scope.sql(name))
    if model.ratings:
        store(engine, "rating_vectors", f"SELECT entity, feature, value FROM {model.ratings.table('vectors')}")
        for name, relation in ("rating_sizes", "sizes"), ("rating_offsets", "rating_offsets"):
            store(engine, name, model.ratings.sql(relation))
    for name in "item_neighbours", "user_neighbours", "rules":
        define(engine, "VIEW", name, " AS " + scope.sql(name, **model_parameters(model)))
    model_id = _store_facts(model)
    for kind, macros in ("MACRO", scalar_macros(scope, model_id)), ("MACRO TABLE", table_macros(model, model_id)):
        for name, definition in macros.items():
            define(engine, kind, name, definition)


def _store_facts(model: Model) -> str:
    """Write cf.model_facts from the tables just stored. Returns the model's id."""
    engine = model.scope.engine
    scope = Scope(engine).set(**model_parameters(model), recipe=written_recipe(model.recipe))
    scope.bind(stored_ranked_items=stored("ranked_items"), stored_members=stored("members"))
    scope.bind(histories=stored("histories"), item_rules=stored("item_rules"))
    scope.bind(stored_ratings=stored("rating_vectors") if model.ratings else Sql("SELECT 0 AS value"))
    store(engine, "model_facts", scope.sql("model_facts", is_personal_rival=bool(model.personal_rival)))
    return str(engine.execute(stored("model_facts").select)[0]["model_id"])


def publish_run(scope: Scope, run: Row) -> None:
    store(scope.engine, "run", scope.sql("stored_run", run=json.dumps(run, default=str)))
