"""The comments stored on every table, column and macro. They also mark an object as cfduck's own."""

import tomllib
from functools import cache
from typing import Any

from cfduck.runtime import graph
from cfduck.runtime.engine import Engine
from cfduck.runtime.sqltext import identifier, literal

MARK = " [cfduck]"
# The columns of these compact tables mean what those of their views do.
VIEWS = {"event_rows": "events", "choices": "interactions"}


@cache
def _texts() -> dict[str, Any]:
    return tomllib.loads((graph.root() / "publish" / "comments.toml").read_text(encoding="utf-8"))


def known_names() -> set[str]:
    """The name of every object that cfduck may publish, or did."""
    return {*_texts()["tables"], *_texts()["macros"], *_texts()["retired"]}


def is_ours(comment: str | None) -> bool:
    return bool(comment and comment.endswith(MARK))


def comment_on(engine: Engine, kind: str, name: str) -> None:
    """Describe cf.`name` in the current database. `kind` is TABLE, VIEW, MACRO or MACRO TABLE."""
    texts = _texts()
    is_macro = kind.startswith("MACRO")
    statements = [f"COMMENT ON {kind} cf.{name} IS {literal(texts['macros' if is_macro else 'tables'][name] + MARK)}"]
    for column in [] if is_macro else engine.columns(f"cf.{name}"):
        text = texts["columns"].get(f"{VIEWS.get(name, name)}.{column}") or texts["columns"][column]
        statements.append(f"COMMENT ON COLUMN cf.{name}.{identifier(column)} IS {literal(text)}")
    engine.execute(";\n".join(statements))
