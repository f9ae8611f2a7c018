"""The docs are current, and their examples run."""

import re
import runpy
import shlex
import shutil
from dataclasses import fields
from pathlib import Path

import pytest
from support import ROOT, cfduck_command, query

from cfduck.config.job import GROUPS
from cfduck.config.options import flag

PAGES = [ROOT / "README.md", ROOT / "sql" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TEXTS = {page: page.read_text(encoding="utf-8") for page in PAGES}


def blocks(text, languages):
    return re.findall(rf"^```({languages})\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def test_the_reference_is_current(tmp_path):
    generator = runpy.run_path(str(Path(__file__).with_name("reference_page.py")))
    assert generator["page"](tmp_path) == TEXTS[generator["PAGE"]], "run: python tests/docs/reference_page.py"


@pytest.mark.parametrize(
    "sql", [sql for text in TEXTS.values() for _, block in blocks(text, "sql") for sql in block.split(";")[:-1]]
)
def test_each_query_gives_rows(study, sql):
    assert query(study, sql)


def test_the_commands_and_python_examples_run(study):
    shutil.copy(study.path, "demo.duckdb")
    commands = 0
    # The page of commands goes first, since it makes the sample files.
    for page in sorted(PAGES, key=lambda page: page.name != "commands.md"):
        if page == PAGES[0]:
            # The README's reader starts afresh.
            Path("orders.duckdb").unlink()
        variables = {}
        for language, block in blocks(TEXTS[page], "sh|python|toml"):
            if language == "python":
                exec(block, variables)
            if language == "toml" and block.startswith("# "):
                Path(block.split()[1]).write_text(block, encoding="utf-8")
            for line in [line for line in block.splitlines() if line.startswith("cfduck ")]:
                result = cfduck_command(*shlex.split(line)[1:])
                assert (result.returncode, result.stderr) == (0, ""), line
                commands += 1
    assert commands >= 10


def test_every_flag_of_the_fitting_commands_is_in_the_docs():
    flags = {flag(option.name) for groups in GROUPS.values() for group in groups for option in fields(group)}
    assert flags - set(re.findall(r"--[a-z-]+", "".join(TEXTS.values()))) == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = []
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]+)(?:#([^)]+))?\)", TEXTS[page]):
        path = (page.parent / target).resolve()
        headings = [title.lower().replace(" ", "-") for title in re.findall(r"(?m)^#+ (.+)", TEXTS.get(path, ""))]
        if not path.exists() or (anchor and anchor not in headings):
            broken.append(target)
    assert broken == []
