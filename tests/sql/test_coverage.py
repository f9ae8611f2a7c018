"""Each core SQL file has a test of its meaning, in the folder of its stage."""

import ast
from pathlib import Path

import pytest

from cfduck.runtime import graph

# A new baseline needs no test of its own: the tests of whole runs try every one.
CORE = ("split", "prepare", "neighbours", "score", "evaluate", "ratings")


@pytest.mark.parametrize("stage", CORE)
def test_each_file_is_selected_from_by_a_test(stage):
    selected = {
        node.args[0].value
        for path in (Path(__file__).parent / stage).glob("test_*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "select"
    }
    assert [file.name for file in graph.in_stage(stage) if file.name not in selected] == []
