"""The files that docs/development.md adds work, in a copy of the package with no other change."""

import os
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest
from support import ROOT, cfduck_command, query

PAGE = (ROOT / "docs" / "development.md").read_text(encoding="utf-8")
USERS = range(80)
ITEMS = [f"old{number}" for number in range(12)] + ["new"]


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    folder = tmp_path_factory.mktemp("extended")
    for name in "cfduck", "sql", "reports":
        shutil.copytree(ROOT / name, folder / name)
    for path, text in re.findall(r"^`(\S+)`:\n\n```text\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL):
        (folder / path).write_text(text, encoding="utf-8")
    for name in "sql", "reports":
        (folder / name).rename(folder / "cfduck" / name)
    return os.environ | {"PYTHONPATH": str(folder)}


def run(extended, later, *options):
    """Each user has one old item, and then chooses `later(user)`. Two old items make a category."""
    rows = [(user, ITEMS[user % 12], day) for user in USERS for day in ("2026-01-01", "2026-01-20")]
    rows += [(100 + user, ITEMS[(user + step) % 12], "2026-01-20") for user in range(24) for step in (0, 4)]
    rows += [(999, "new", "2026-01-10"), *((user, later(user), "2026-02-01") for user in USERS)]
    pd.DataFrame(rows, columns=["user", "item", "time"]).to_csv("log.csv", index=False)
    pd.DataFrame({"item": ITEMS, "category": [f"c{place // 2}" for place in range(13)]}).to_csv(
        "items.csv", index=False
    )
    usual = "--items items.csv --cut 2026-02-01 --top 1 --k 5 --trend none --methods niche"
    result = cfduck_command("run", "log.csv", *usual.split(), *options, env=extended)
    assert result.returncode == 0, result.stderr
    columns = "rank, item_id, score, source, because_item_id"
    stored = query("log.duckdb", f"SELECT {columns} FROM cf.recommendations WHERE user_id = 3 ORDER BY rank")
    assert stored == query("log.duckdb", f"SELECT {columns} FROM cf.recommend(3)")
    return [item for _, item, *_ in stored]


@pytest.mark.parametrize(
    ("name", "title", "later"),
    [
        ("newest", "newest items", lambda user: "new"),
        ("same_category", "bestsellers of the user", lambda user: ITEMS[user % 12 ^ 1]),
    ],
)
def test_a_new_baseline_is_a_rival_and_is_stored_if_it_wins(extended, name, title, later):
    assert run(extended, later) == [later(3)]
    assert query("log.duckdb", "SELECT recall FROM cf.sweep WHERE method = ?", name) == [(1,)]
    assert query("log.duckdb", "SELECT recall FROM cf.contenders WHERE contender = ?", name) == [(1,)]
    assert query("log.duckdb", "SELECT baseline, run.method FROM cf.verdict, cf.run") == [(name, name)]
    assert title in Path("log.html").read_text(encoding="utf-8")


def test_a_new_method_is_tried_and_stored(extended):
    run(extended, lambda user: ITEMS[min((user + 4) % 12, (user - 4) % 12)], "--top", "2")
    assert query("log.duckdb", "SELECT verdict.recall, run.method FROM cf.verdict, cf.run") == [(1, "niche")]
