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
    """Each user has one old item, and then chooses `later(user)`. Two old items make a category.

    Returns the list of user 103, who has old3 and old7.
    """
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
    stored = query("log.duckdb", f"SELECT {columns} FROM cf.recommendations WHERE user_id = 103 ORDER BY rank")
    assert stored == query("log.duckdb", f"SELECT {columns} FROM cf.recommend(103)")
    return stored


def mailed(extended):
    """User 103's list in a mailing that offers neither of their own items."""
    Path("deny.csv").write_text("item\nold3\nold7\n")
    result = cfduck_command("export", "log.duckdb", "mailing.csv", "--deny-file", "deny.csv", env=extended)
    assert result.returncode == 0, result.stderr
    mailing = pd.read_csv("mailing.csv", keep_default_na=False).query("user_id == 103")
    return list(zip(mailing["item_id"], mailing["source"], mailing["because_item_id"], strict=True))


@pytest.mark.parametrize(
    ("name", "title", "later", "offered"),
    [
        ("newest", "newest items", lambda user: "new", ["new"]),
        ("same_category", "bestsellers of the user", lambda user: ITEMS[user % 12 ^ 1], ["old2", "old6"]),
    ],
)
def test_a_new_baseline_is_a_rival_and_is_stored_if_it_wins(extended, name, title, later, offered):
    ((_, item, *_),) = run(extended, later)
    assert item in offered
    assert query("log.duckdb", "SELECT recall FROM cf.sweep WHERE method = ?", name) == [(1,)]
    assert query("log.duckdb", "SELECT recall FROM cf.contenders WHERE contender = ?", name) == [(1,)]
    assert query("log.duckdb", "SELECT baseline, run.method FROM cf.verdict, cf.run") == [(name, name)]
    assert title in Path("log.html").read_text(encoding="utf-8")


def test_with_repeats_an_item_of_a_personal_baseline_is_not_its_own_reason(extended):
    stored = run(extended, lambda user: ITEMS[user % 12 ^ 1], "--top", "4", "--repeats")
    assert ("old2", "same_category", None) in [(item, source, reason) for _, item, _, source, reason in stored]
    assert query("log.duckdb", "SELECT via_item_id FROM cf.explain(103, 'old2')") == [(None,)]
    assert ("old2", "same_category", "") in mailed(extended)


def test_a_new_method_is_tried_and_stored(extended):
    run(extended, lambda user: ITEMS[min((user + 4) % 12, (user - 4) % 12)], "--top", "2")
    assert query("log.duckdb", "SELECT verdict.recall, run.method FROM cf.verdict, cf.run") == [(1, "niche")]
    assert mailed(extended)[0][:2] == ("old11", "neighbours")
