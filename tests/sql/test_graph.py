"""What the headers and the stage.toml files say is what the SQL does."""

import ast
import json
from collections import Counter
from fnmatch import fnmatch
from functools import cache

import duckdb
from support import ROOT

from cfduck.runtime import graph
from cfduck.runtime.sqltext import Sql, parameter_names, written

FILES = [graph.file(name) for name in graph.paths()]
PYTHON = [node for path in (ROOT / "cfduck").rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))]


@cache
def parsed(name):
    body = graph.file(name).body
    # A parameter may stand for a type, where the parser takes only a name.
    select = written(body, {one: Sql(f'"${one}"') for one in parameter_names(body)})
    ((tree,),) = duckdb.execute("SELECT json_serialize_sql(?)", [select]).fetchall()
    tree = json.loads(tree)
    assert len(tree.get("statements", ())) == 1, f"{name}.sql is not one SELECT: {tree.get('error_message')}"
    return tree


def relations_read(node, local=frozenset()):
    """The unqualified relations in a parse tree, less the CTEs that are in force where they stand."""
    if isinstance(node, list):
        return set().union(*(relations_read(part, local) for part in node))
    if not isinstance(node, dict):
        return set()
    if node.get("type") == "BASE_TABLE":
        return set() if node["schema_name"] else {node["table_name"]} - local
    if node.get("type") == "RECURSIVE_CTE_NODE":
        local |= {node["cte_name"]}
    found = set()
    for cte in node.get("cte_map", {}).get("map", ()):
        found |= relations_read(cte["value"], local)
        local |= {cte["key"]}
    return found | relations_read([part for key, part in node.items() if key != "cte_map"], local)


def declared(kind):
    return [(name, stage) for stage in graph.STAGES for name in graph.declarations(stage)[kind]]


def repeated(names):
    return [name for name, times in Counter(names).items() if times > 1]


def parameters_of(file):
    return {*parameter_names(file.body), *file.fields.get("needs", ())}


def may_use(stage, other):
    return other == "fast" or graph.STAGES.index(other) <= graph.STAGES.index(stage)


def reached(names, following):
    found, waiting = set(), list(names)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += following(name)
    return found


def reads_of(name):
    return graph.file(name).reads if name in graph.paths() else ()


def calls_of(method):
    return [node for node in PYTHON if isinstance(node, ast.Call) and getattr(node.func, "attr", None) == method]


def named_in_python():
    """The files and inputs that a string spells, or an f-string such as f"{side}_vectors" might."""
    texts = {node.value for node in PYTHON if isinstance(node, ast.Constant)}
    patterns = {
        "".join(part.value if isinstance(part, ast.Constant) else "*" for part in node.values)
        for node in PYTHON
        if isinstance(node, ast.JoinedStr)
    }
    patterns = [one for one in patterns if "_" in one and len(one.strip("*_")) > 3]
    names = [*graph.paths(), *graph.inputs()]
    return {name for name in names if name in texts or any(fnmatch(name, one) for one in patterns)}


def test_each_folder_is_a_stage_that_says_what_it_is_for():
    folders = {path.parent.name for path in graph.root().rglob("*.sql") if path.parent != graph.root()}
    assert folders == {stage for stage in graph.STAGES if graph.declarations(stage)["about"]}


def test_a_name_means_one_thing():
    files = [path.stem for path in graph.root().glob("*/*.sql")]
    assert repeated(files + [name for name, _ in declared("inputs")]) == []


def test_each_file_says_what_it_makes():
    assert [file.name for file in FILES if not file.about] == []


def test_each_header_lists_what_the_file_reads():
    read = {file.name: sorted(relations_read(parsed(file.name))) for file in FILES}
    assert {name: names for name, names in read.items() if names != sorted(reads_of(name))} == {}


def test_a_file_reads_only_files_and_inputs_of_its_stage_or_an_earlier_one():
    stages = {file.name: file.stage for file in FILES} | graph.inputs()
    assert [
        (file.name, name)
        for file in FILES
        for name in file.reads
        if name not in stages or not may_use(file.stage, stages[name])
    ] == []


def test_a_file_supplies_only_inputs():
    assert [(file.name, name) for file in FILES for name in file.supplies if name not in graph.inputs()] == []


def test_a_file_whose_rows_are_collected_in_an_input_says_that_it_supplies_it():
    collected = [[getattr(one, "value", None) for one in call.args[:2]] for call in calls_of("collect")]
    pairs = [pair for pair in collected if len(pair) == 2 and pair[0] in graph.inputs() and pair[1] in graph.paths()]
    assert [(name, source) for name, source in pairs if name not in graph.file(source).supplies] == []


def test_each_parameter_is_declared_once():
    assert repeated(name for name, _ in declared("parameters")) == []


def test_each_parameter_is_declared_by_its_stage_or_an_earlier_one():
    stages = dict(reversed(declared("parameters")))
    assert [
        (file.name, name)
        for file in FILES
        for name in sorted(parameters_of(file))
        if name not in stages or not may_use(file.stage, stages[name])
    ] == []


def test_no_parameter_is_unused():
    # Python asks a scope for some, as in parameters["has_rating"].
    asked = {getattr(node.slice, "value", None) for node in PYTHON if isinstance(node, ast.Subscript)}
    used = asked.union(*map(parameters_of, FILES))
    assert [name for name, _ in declared("parameters") if name not in used] == []


def test_no_input_is_unused():
    # Some inputs are read by no file, but stored, or bound to another input.
    used = {name for file in FILES for name in file.reads} | named_in_python()
    assert [name for name in graph.inputs() if name not in used] == []


def test_no_cte_has_the_name_of_a_relation_that_its_file_is_composed_with():
    sources = {name: [file.name for file in FILES if name in file.supplies] for name in graph.inputs()}
    for call in calls_of("bind"):
        for given in call.keywords:
            if isinstance(given.value, ast.Constant):
                sources.get(given.arg, []).append(given.value.value)
    assert [
        (file.name, cte["key"])
        for file in FILES
        for cte in parsed(file.name)["statements"][0]["node"]["cte_map"]["map"]
        if cte["key"] in reached(file.reads, lambda name: sources.get(name, reads_of(name)))
    ] == []


def test_a_personal_baseline_reads_only_what_the_stored_macros_have():
    for file in graph.in_stage("baselines"):
        columns = parsed(file.name)["statements"][0]["node"].get("select_list", ())
        if "profile" in [column["alias"] or column.get("column_names", [""])[-1] for column in columns]:
            assert set(file.reads) <= {"histories", "ranked_items"}, file.name


def test_every_file_is_run():
    # Every baseline is run because it is there.
    roots = named_in_python() | {file.name for file in graph.in_stage("baselines")}
    assert sorted(set(graph.paths()) - reached(roots, reads_of)) == []
