"""Scopes and the composer: what they put together, and the wiring that they refuse."""

import pytest

from cfduck.runtime.engine import Engine
from cfduck.runtime.graph import GraphError
from cfduck.runtime.scope import Scope
from cfduck.runtime.sqltext import Sql

EVENTS = Sql("SELECT * FROM (VALUES (1, FALSE), (2, FALSE), (3, TRUE)) AS given (item_key, is_test)")


@pytest.fixture
def scope():
    return Scope(Engine.connect()).bind(events=EVENTS)


def test_a_statement_holds_all_that_it_reads_and_runs_as_it_stands(scope):
    select = scope.bind(divided_events="by_file").sql("later_events")
    assert Engine.connect().execute(select) == [{"item_key": 3, "is_test": True}]


def test_children_give_one_name_a_meaning_each(scope):
    scope.bind(divided_events="by_file")
    known, later = (scope.child("rows").bind(selected_events=name) for name in ("known_events", "later_events"))
    known.keep("known_events")
    assert (known.count("selected_events"), later.count("selected_events")) == (2, 1)
    assert known.schema != later.schema
    assert "selected_events" not in scope


def test_closing_a_scope_frees_its_tables(scope):
    with scope.child("rows") as child:
        child.keep("all_events")
        assert scope.engine.count("duckdb_tables()") == 1
    assert scope.engine.count("duckdb_tables()") == 0


def test_a_parameter_is_written_as_a_value_and_never_into_a_string(scope):
    scope.bind(all_errors=Sql("SELECT $method AS method, '$method' AS text"))
    assert scope.row("all_errors", method="it's -- $k") == {"method": "it's -- $k", "text": "$method"}


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda scope: scope.sql("nothing"), "nothing: that is no file"),
        (lambda scope: scope.sql("known_events"), "known_events > divided_events: that is no file"),
        (lambda scope: scope.sql("by_period", period_start=None), r"by_period takes \$period_end"),
        (lambda scope: scope.bind(events=EVENTS), "events already means something"),
        (lambda scope: scope.child("inner").bind(events=EVENTS), "events already means something"),
        (lambda scope: scope.bind(nothing=EVENTS), "No stage.toml declares the input nothing"),
        (lambda scope: scope.bind(by_file=EVENTS), "No stage.toml declares the input by_file"),
        (lambda scope: scope.bind(fitted="nothing"), "No file under sql/ is called nothing.sql"),
        (lambda scope: scope.bind(fitted="by_file"), "by_file.sql does not say that it supplies fitted"),
        (lambda scope: scope.bind(divided_events="fitted", fitted="divided_events").sql("fitted"), "is a circle"),
        (lambda scope: scope.table("events"), "events is not stored"),
    ],
)
def test_wrong_wiring_is_an_error(scope, misuse, message):
    with pytest.raises(GraphError, match=message):
        misuse(scope)
