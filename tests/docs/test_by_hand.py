"""The plain SQL of docs/by-hand.md gives cfduck's tables."""

import re

import pytest
from support import ROOT, query

PAGE = (ROOT / "docs" / "by-hand.md").read_text(encoding="utf-8")
WHOLE, TRAINING, HIT_RATE = re.findall(r"^```\w+\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)
STEPS = WHOLE[: WHOLE.rindex("\nSELECT")]


def assert_same(study, columns, by_hand, stored):
    """The last of the `columns` is a fraction."""
    found, expected = (query(study, f"SELECT {columns}::DOUBLE FROM ({one}) ORDER BY ALL") for one in (by_hand, stored))
    assert found
    assert [row[:-1] for row in found] == [row[:-1] for row in expected]
    assert [row[-1] for row in found] == pytest.approx([row[-1] for row in expected], abs=5e-9)


def test_the_neighbours(study):
    columns = "user_id, rank, neighbour_id, common, similarity"
    assert_same(study, columns, f"{STEPS} FROM top_k", "FROM cf.user_neighbours")


def test_the_recommendations(study):
    assert_same(study, "user_id, rank, item_id, source, score", WHOLE.rstrip(";\n"), "FROM cf.recommendations")


def test_the_hit_rate(study):
    trained = STEPS.replace("SELECT DISTINCT user_id, item_id FROM cf.events", TRAINING)
    ((hit_rate,),) = query(study, f"{trained}\n{HIT_RATE}")
    assert query(study, "SELECT hit_rate FROM cf.verdict") == [(pytest.approx(hit_rate),)]
    assert f"That gives {hit_rate:.4f}," in PAGE
