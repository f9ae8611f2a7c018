"""A call of a stored macro, as the command line and Python both make it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from cfduck.config.options import Options, option, whole
from cfduck.errors import CfduckError
from cfduck.runtime.engine import Engine
from cfduck.runtime.scope import Scope
from cfduck.runtime.sqltext import Sql
from cfduck.store.attach import require_model
from cfduck.text import listed

POSITIONAL = ("user", "basket", "item")
ID_LISTS = ("basket", "allow", "deny", "ignore")
SHOWN_IDS = 5


@dataclass(frozen=True)
class Limits(Options):
    top: int | None = option(None, "N", "The length of the list. Default: as stored.", whole(1, 10**9))
    min_overlap: int | None = option(None, "N", "Show no pair that shares fewer.", whole(1, 10**9))


class Question:
    def __init__(self, macro: str, arguments: Mapping[str, Any]) -> None:
        self.macro = macro
        for name in "user", "item", "category":
            if _is_several(arguments.get(name)):
                raise CfduckError(f"{macro} takes one {name}. Call it once for each.")
        limits = vars(Limits(arguments.get("top"), arguments.get("min_overlap")))
        # Ids travel as text; the macros turn them into the stored type.
        self.parameters = {
            name: _texts(value) if name in ID_LISTS else str(value) if name in (*POSITIONAL, "category") else value
            for name, value in (dict(arguments) | limits).items()
            if value is not None or name in POSITIONAL
        }
        given = [f"${name}" for name in POSITIONAL if name in self.parameters]
        given += [f'"{name}" := ${name}' for name in self.parameters if name not in POSITIONAL]
        self.sql = f"SELECT * FROM cf.{macro}({', '.join(given)})"

    def check(self, engine: Engine) -> list[str]:
        """Raise if there can be no answer. Returns what to tell the caller about ids that are not known."""
        require_model(engine.execute("SELECT settings FROM cf.run")[0])
        is_format_1 = has_format_1_model(engine)
        if is_format_1 and self.macro in ("audience", "bought_together"):
            raise outdated(self.macro)
        if self.macro == "predict" and "rating_vectors" not in engine.tables("cf"):
            raise CfduckError("This database has no rating model. Fit one on a log with ratings.")
        notices = []
        for name in [name for name in ("user", "item", *ID_LISTS) if name in self.parameters]:
            ids = self.parameters[name] if name in ID_LISTS else [self.parameters[name]]
            side = "user" if name == "user" else "item"
            id_macro = Sql(f"cf.as_{side}_id" if is_format_1 else f"cf.{side}_id_of")
            unknown = [row["id"] for row in Scope(engine).rows(f"unknown_{side}s", ids=ids, id_macro=id_macro)]
            if not unknown:
                continue
            named = listed(unknown, SHOWN_IDS)
            if name in ID_LISTS:
                notices.append(f"Unknown items in {name}, passed over: {named}.")
            elif self.macro == "similar_users" or (name == "item" and self.macro != "predict"):
                raise CfduckError(f"The {side} {named} is unknown. See cf.{side}s for the ids.")
            else:
                notices.append(f"The {side} {named} is unknown, so this is the fallback.")
        category = self.parameters.get("category")
        if category is not None and not _has_items(engine, category):
            notices.append(f"No item has the category {category!r}. See cf.items for the categories.")
        return notices


def has_format_1_model(engine: Engine) -> bool:
    """The model's own tables tell, since a sweep keeps them while it upgrades the rest."""
    return "model_facts" not in engine.tables("cf")


def outdated(wish: str) -> CfduckError:
    way_out = "cfduck fit or run on the logs, since cfduck rerun cannot bring back their orders"
    return CfduckError(
        f"{wish} needs a model of format 2, and this database has one of format 1. "
        f"Upgrade it with {way_out if wish == 'bought_together' else 'cfduck rerun DB'}."
    )


def _has_items(engine: Engine, category: Any) -> bool:
    return bool(Scope(engine).rows("in_category", category=category))


def _is_several(given: Any) -> bool:
    return isinstance(given, Iterable) and not isinstance(given, str)


def _texts(ids: Any) -> list[str]:
    return [str(one) for one in ids] if _is_several(ids) else [str(ids)]
