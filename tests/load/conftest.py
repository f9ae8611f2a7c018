"""Fixtures that write an input, load it and hand back plain Python values."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import pytest

from cfduck.errors import CfduckError
from cfduck.load import Loaded, Reading, keep_interactions, load
from cfduck.runtime.engine import Engine
from cfduck.runtime.scope import Scope
from cfduck.runtime.sqltext import Sql


@dataclass
class Result:
    scope: Scope
    loaded: Loaded

    @property
    def notes(self) -> list[str]:
        return list(map(str, self.loaded.notes))

    def rows(self, sql: str, where: str = "TRUE") -> list[tuple[Any, ...]]:
        """`sql` may read what loading leaves, and the interactions of the events that meet `where`."""
        with self.scope.child("asked") as scope:
            scope.bind(selected_events=Sql(f"FROM ({scope.sql('events')}) WHERE {where}"))
            names = [name for name in ("users", "items", "events", "left_out", "interactions") if name in sql]
            if "interactions" in names:
                keep_interactions(scope)
            relations = ", ".join(f"{name} AS ({scope.sql(name)})" for name in names)
            return scope.engine.connection.execute(f"WITH {relations} {sql}" if names else sql).fetchall()

    def pairs(self, *columns: str, of: str = "interactions", where: str = "TRUE") -> list[tuple[Any, ...]]:
        return self.rows(
            f"SELECT {', '.join(['user_id', 'item_id', *columns])} FROM {of} "
            "JOIN users USING (user_index) JOIN items USING (item_key) "
            f"ORDER BY {', '.join(['user_index, item_key', *columns])}",
            where,
        )

    def values(self, column: str) -> list[Any]:
        return [value for _, _, value in self.pairs(column)]

    def users(self) -> list[Any]:
        return [user for (user,) in self.rows("SELECT user_id FROM users ORDER BY user_index")]

    def items(self) -> list[tuple[Any, ...]]:
        return self.rows("SELECT item_id, name, category, catalogue_place FROM items ORDER BY item_key")

    def left_out(self, source: str = "log") -> dict[str, int]:
        return dict(self.rows(f"SELECT reason, rows FROM left_out WHERE source = '{source}'"))


@pytest.fixture
def write(tmp_path: Path) -> Callable[..., Path]:
    numbers = count()

    def write(content: str | bytes, name: str = "log.csv") -> Path:
        path = tmp_path / str(next(numbers)) / name
        path.parent.mkdir(parents=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def connect(tmp_path: Path) -> Iterator[Callable[[], Engine]]:
    """Opens capped engines. Only the latest few stay open, since a property test asks for hundreds."""
    engines: list[Engine] = []

    def connect() -> Engine:
        engines.append(
            Engine.connect(
                memory_limit="500MB",
                threads=2,
                preserve_insertion_order=False,
                temp_directory=str(tmp_path / "spill"),
            )
        )
        if len(engines) > 4:
            engines.pop(0).close()
        return engines[-1]

    yield connect
    for engine in engines:
        engine.close()


@pytest.fixture
def read(tmp_path: Path, write: Callable[..., Path], connect: Callable[[], Engine]) -> Callable[..., Result]:
    """Loads a source. Text or bytes stand for a file that holds them."""

    def source(given: Any, name: str) -> Any:
        return write(given, name) if isinstance(given, str | bytes) else given

    def read(log: Any, engine: Engine | None = None, rating_scale: Any = None, **options: Any) -> Result:
        scope = Scope(engine or connect())
        options |= {name: source(options[name], f"{name}.csv") for name in ("test", "items") if name in options}
        loaded = load(scope, source(log, "log.csv"), Reading(**options), scratch=tmp_path, rating_scale=rating_scale)
        return Result(scope, loaded)

    return read


@pytest.fixture
def refusal(read: Callable[..., Result]) -> Callable[..., str]:
    """The one-line message with which a load is refused."""

    def refusal(log: Any, **options: Any) -> str:
        with pytest.raises(CfduckError) as caught:
            read(log, **options)
        assert str(caught.value).isprintable()
        return str(caught.value)

    return refusal


@pytest.fixture
def public_data() -> Path:
    if not os.environ.get("CFDUCK_DATA"):
        pytest.skip("CFDUCK_DATA does not name the folder of public data")
    return Path(os.environ["CFDUCK_DATA"])
