"""The package's imports run one way."""

import ast

from support import ROOT

PACKAGE = ROOT / "cfduck"
# Each part imports only those after it.
LAYERS = (
    *("__main__", "cli", "__init__", "api", "pipeline", "query", "store", "reporting", "steps", "study", "load"),
    *("runtime", "config", "methods", "notes", "text", "errors", "version"),
)


def imported(path):
    """The parts of cfduck that a module imports, also inside a function."""
    names = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            names += [one.name for one in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{node.module}.{one.name}" for one in node.names]
    parts = [[*name.split("."), ""][1] for name in names if name.split(".")[0] == "cfduck"]
    return {part if part in LAYERS else "__init__" for part in parts}


def test_imports_run_one_way():
    modules = {path: path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in PACKAGE.rglob("*.py")}
    assert set(modules.values()) == set(LAYERS)
    assert [
        (str(path.relative_to(PACKAGE)), other)
        for path, part in modules.items()
        for other in imported(path)
        if LAYERS.index(other) < LAYERS.index(part)
    ] == []
