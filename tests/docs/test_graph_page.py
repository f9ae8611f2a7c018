"""sql/README.md shows the graph as it is."""

import re
import runpy
from itertools import pairwise
from pathlib import Path

from cfduck.runtime import graph

GENERATOR = runpy.run_path(str(Path(__file__).with_name("graph_page.py")))
TEXT = GENERATOR["PAGE"].read_text(encoding="utf-8")


def upstream(name):
    """All that a relation may be made from."""
    found, waiting = set(), [name]
    while waiting:
        if (one := waiting.pop()) not in found:
            found.add(one)
            waiting += graph.file(one).reads if one in graph.paths() else ()
            waiting += [other for other in graph.paths() if one in graph.file(other).supplies]
    return found


def test_the_stages_are_current():
    is_current = GENERATOR["page"]() == TEXT
    assert is_current, "run: python tests/docs/graph_page.py"


def test_each_arrow_of_the_diagram_is_a_path_in_the_graph():
    arrows = [arrow for chain in re.findall(r"\w+(?: --> \w+)+", TEXT) for arrow in pairwise(chain.split(" --> "))]
    assert arrows
    assert [(source, reader) for source, reader in arrows if source not in upstream(reader)] == []
