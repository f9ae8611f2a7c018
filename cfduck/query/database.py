"""A file of results, read from Python."""

import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from cfduck.errors import CfduckWarning
from cfduck.query.frames import as_tables
from cfduck.query.questions import Question
from cfduck.runtime.engine import Engine
from cfduck.runtime.faults import explained
from cfduck.runtime.sqltext import identifier
from cfduck.store.attach import attach_results

if TYPE_CHECKING:
    import pandas as pd

Ids = Iterable[Any] | None


@contextmanager
def reading(path: Path) -> Iterator[Engine]:
    """A read-only engine whose current database is the file."""
    with explained(f"reading {path.name!r}"), closing(Engine.connect()) as engine:
        attach_results(engine, path)
        yield engine


class Database:
    """Each table of the schema cf is an attribute, such as `sweep`, and each macro a method; all give DataFrames.

    The file is open only during a call, so it never blocks an update. For many calls, keep it open with `with`.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._held = ExitStack()
        self._engine: Engine | None = None

    def __enter__(self) -> Self:
        self._engine = self._engine or self._held.enter_context(reading(self.path))
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __fspath__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        return f"cfduck.open({str(self.path)!r})"

    def __getattr__(self, name: str) -> "pd.DataFrame":
        if name.startswith("_") or name not in self.tables():
            raise AttributeError(f"{self.path.name!r} has no table cf.{name}. See its tables(), or help() for methods.")
        return self.table(name)

    def close(self) -> None:
        self._engine = None
        self._held.close()

    def tables(self) -> list[str]:
        with self._open() as engine:
            return engine.tables("cf")

    def table(self, name: str) -> "pd.DataFrame":
        return self.sql(f"SELECT * FROM cf.{identifier(name)}")

    def sql(self, query: str, **parameters: Any) -> "pd.DataFrame":
        """Run a query of your own, read-only. `$name` takes the keyword of that name.

        A DataFrame is a table under its keyword, or under the name of your variable if no table has that name.
        """
        caller = sys._getframe(1)
        with self._open() as engine, as_tables(engine, query, parameters, {**caller.f_globals, **caller.f_locals}):
            return engine.frame(query, **parameters)

    def recommend(
        self,
        user: Any,
        top: int | None = None,
        *,
        allow: Ids = None,
        deny: Ids = None,
        category: str | None = None,
        repeats: bool | None = None,
        ignore: Ids = None,
    ) -> "pd.DataFrame":
        """A user's list. An unknown user gets the fallback, with a warning."""
        return self._ask("recommend", locals())

    def recommend_for(
        self,
        basket: Iterable[Any],
        top: int | None = None,
        *,
        allow: Ids = None,
        deny: Ids = None,
        category: str | None = None,
        repeats: bool = False,
    ) -> "pd.DataFrame":
        """The list for a basket of item ids, or for a user who arrived after the fit."""
        return self._ask("recommend_for", locals())

    def similar_items(
        self,
        item: Any,
        top: int | None = None,
        *,
        allow: Ids = None,
        deny: Ids = None,
        category: str | None = None,
        min_overlap: int | None = None,
    ) -> "pd.DataFrame":
        return self._ask("similar_items", locals())

    def similar_users(self, user: Any, top: int | None = None, *, min_overlap: int | None = None) -> "pd.DataFrame":
        return self._ask("similar_users", locals())

    def audience(self, item: Any, top: int | None = None, *, repeats: bool | None = None) -> "pd.DataFrame":
        """The users who are most likely to choose an item."""
        return self._ask("audience", locals())

    def bought_together(
        self,
        item: Any,
        top: int | None = None,
        *,
        allow: Ids = None,
        deny: Ids = None,
        category: str | None = None,
        min_overlap: int | None = None,
    ) -> "pd.DataFrame":
        """The items that share most orders with an item."""
        return self._ask("bought_together", locals())

    def explain(self, user: Any, item: Any, *, repeats: bool | None = None, ignore: Ids = None) -> "pd.DataFrame":
        """The items or neighbours behind a recommendation. The contributions sum to its score."""
        return self._ask("explain", locals())

    def predict(self, user: Any, item: Any) -> "pd.DataFrame":
        """The predicted rating, with the number of neighbours that it rests on."""
        return self._ask("predict", locals())

    def _ask(self, macro: str, arguments: dict[str, Any]) -> "pd.DataFrame":
        question = Question(macro, {name: value for name, value in arguments.items() if name != "self"})
        with self._open() as engine:
            for notice in question.check(engine):
                warnings.warn(notice, CfduckWarning, stacklevel=3)
            return engine.frame(question.sql, **question.parameters)

    @contextmanager
    def _open(self) -> Iterator[Engine]:
        with ExitStack() as stack:
            stack.enter_context(explained(f"reading {self.path.name!r}"))
            yield self._engine or stack.enter_context(reading(self.path))
