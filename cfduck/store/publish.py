"""Writes the results into the schema cf. Everything here runs inside the target's one transaction.

Results come in three parts: the data, its evaluation and the model. A command replaces the parts that it made.
It keeps the others if they describe the same data; an update also keeps the evaluation, marked as stale.
"""

import json
from collections.abc import Collection

from cfduck.runtime.engine import Row
from cfduck.runtime.scope import Scope
from cfduck.steps.evaluate import Evaluation
from cfduck.steps.model import Model
from cfduck.store.attach import ALIAS
from cfduck.store.macros import id_macros, model_parameters, table_macros
from cfduck.store.target import Target
from cfduck.store.writing import define, store

DATA = ("users", "items", "labels", "event_rows", "events", "choices", "interactions", "left_out", "run")
EVALUATION = (
    *("sweep", "trials", "sparsity_sweep", "rating_sweep", "popularity_bias"),
    *("verdict", "contenders", "backtest", "user_results", "user_groups", "history_results", "segment_results"),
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
    for kind, macros in ("MACRO", id_macros(scope)), ("MACRO TABLE", table_macros(model)):
        for name, definition in macros.items():
            define(engine, kind, name, definition)


def publish_run(scope: Scope, run: Row) -> None:
    store(scope.engine, "run", scope.sql("stored_run", run=json.dumps(run, default=str)))
