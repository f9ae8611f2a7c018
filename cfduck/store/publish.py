"""Writes the results into the schema cf. Everything here runs inside the target's one transaction.

Results come in three parts: the data, its evaluation and the model. A command replaces the parts that it made.
It keeps the others if they describe the same data; an update also keeps the evaluation, marked as stale.
"""

import json
from collections.abc import Collection

from cfduck.runtime.engine import Engine, Row
from cfduck.runtime.statements import filled, statement
from cfduck.steps.model import Model
from cfduck.store.attach import ALIAS
from cfduck.store.comments import comment_on
from cfduck.store.macros import id_macros, table_macros
from cfduck.store.target import Target

DATA = ("users", "items", "labels", "choices", "interactions", "left_out", "run")
EVALUATION = (
    "sweep",
    "sparsity_sweep",
    "rating_sweep",
    "verdict",
    "history_results",
    "popularity_bias",
    "trials",
)
RATING_TABLES = {
    "rating_vectors": "SELECT entity, feature, value FROM vectors",
    "rating_sizes": "SELECT * FROM sizes",
    "rating_offsets": "SELECT * FROM rating_offsets",
}


def part_of(name: str) -> str:
    return "data" if name in DATA else "evaluation" if name in EVALUATION else "model"


def clear(target: Target, kept_parts: Collection[str]) -> None:
    for found in target.objects:
        if part_of(found["name"]) not in kept_parts:
            target.engine.execute(f"DROP {found['kind']} {ALIAS}.cf.{found['name']}")


def publish_data(engine: Engine) -> None:
    for name in "users", "items", "choices":
        _table(engine, name, statement(f"publish/{name}"))
    for name in "labels", "left_out":
        _table(engine, name, f"SELECT * FROM {name} ORDER BY ALL")
    _define(engine, "VIEW", "interactions", " AS " + statement("publish/interactions"))


def publish_evaluation(engine: Engine, tables: Collection[str]) -> None:
    for name in tables:
        _table(engine, name, f"SELECT * FROM {name}")


def publish_model(engine: Engine, model: Model) -> None:
    for name in "ranked_items", "members", "recommendations":
        _table(engine, name, statement(f"publish/{name}"), **model.parameters)
    for name in "histories", "nearest_items", "nearest_users":
        _table(engine, name, f"SELECT * FROM {name}")
    for name, sql in RATING_TABLES.items() if model.rating_parameters else ():
        _table(engine, name, sql)
    for name in "item_neighbours", "user_neighbours", "rules":
        _define(engine, "VIEW", name, " AS " + filled(statement(f"publish/{name}"), model.parameters))
    id_types = {side: engine.columns(f"{side}s")[f"{side}_id"] for side in ("user", "item")}
    for kind, macros in ("MACRO", id_macros(id_types)), ("MACRO TABLE", table_macros(model)):
        for name, definition in macros.items():
            _define(engine, kind, name, definition)


def publish_run(engine: Engine, run: Row) -> None:
    _table(engine, "run", statement("publish/run"), run=json.dumps(run, default=str))


def _table(engine: Engine, name: str, sql: str, /, **parameters: object) -> None:
    engine.execute(f"CREATE TABLE {ALIAS}.cf.{name} AS\n{sql}", **parameters)
    with engine.using(ALIAS):
        comment_on(engine, "TABLE", name)


def _define(engine: Engine, kind: str, name: str, definition: str) -> None:
    with engine.using(ALIAS):
        engine.execute(f"CREATE {kind.removesuffix(' TABLE')} cf.{name}{definition}")
        comment_on(engine, kind, name)
