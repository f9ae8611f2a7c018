"""--compare: another model's lists are judged as cfduck's own are."""

import math
import random
from collections import defaultdict
from pathlib import Path

import pandas as pd
import pytest
from generators import frame, moment, planted_taste
from support import cfduck_command, close_to, log_of, query

import cfduck

EVENTS = planted_taste(2, users=160, items=24)
CUT, TOP = 130, 4
OPTIONS = {"cut": moment(CUT), "methods": "item", "similarity": "cosine", "k": 5, "trend": "none", "top": TOP}
# Every fifth user is missing, and the item 999 is in no log.
LISTS = {user: random.Random(user).sample([*range(100, 124), 999], 6) for user in range(1, 161) if user % 5}
RANKED = pd.DataFrame(
    [(user, item, rank) for user, items in LISTS.items() for rank, item in enumerate(items)],
    columns=["user", "item", "rank"],
).sample(frac=1, random_state=1)
RESULTS = "SELECT user_id, hits, recall, ndcg FROM cf.user_results WHERE contender = ? ORDER BY ALL"


def by_hand(users):
    before, after = defaultdict(set), defaultdict(set)
    for event in EVENTS:
        (before if event.time < CUT else after)[event.user].add(event.item)
    for user in users:
        wanted = after[user] - before[user]
        ranks = [rank for rank, item in enumerate(LISTS.get(user, [])[:TOP], 1) if item in wanted]
        ideal = sum(1 / math.log2(rank + 2) for rank in range(min(TOP, len(wanted))))
        yield user, len(ranks), len(ranks) / len(wanted), sum(1 / math.log2(rank + 1) for rank in ranks) / ideal


def test_it_is_judged_on_the_same_users_and_again_by_a_rerun():
    scored = RANKED.assign(score=-RANKED["rank"] / 7).drop(columns="rank")
    scored.to_csv("scores.csv", index=False, sep=";", decimal=",")
    db = cfduck.run(frame(EVENTS), compare={"<als>": RANKED, "scores": "scores.csv"}, **OPTIONS)
    judged = [user for user, *_ in query(db, RESULTS, "item")]
    expected = list(by_hand(judged))
    assert query(db, RESULTS, "<als>") == query(db, RESULTS, "scores") == close_to(expected)
    recall = sum(row[2] for row in expected) / len(judged)
    row = "SELECT kind, users, recall, gain FROM cf.contenders WHERE contender = '<als>'"
    assert query(db, row) == close_to([("compared", len(judged), recall, db.verdict.recall[0] - recall)])
    assert db.verdict.baseline[0] in ("popular", "recent")
    missing = sum(user % 5 == 0 for user in judged)
    assert f"'scores' has no list for {missing} of the {len(judged)} judged users" in " ".join(db.run.notes[0])
    page = Path("cfduck.html").read_text()
    assert "&lt;als&gt;" in page
    assert "<als>" not in page

    Path("scores.csv").unlink()
    cfduck.rerun(db, compare={"scores": RANKED[:1]}, cut=OPTIONS["cut"])
    assert query(db, RESULTS, "<als>") == close_to(expected)
    assert sum(hits for _, hits, *_ in query(db, RESULTS, "scores")) <= 1

    with pytest.warns(cfduck.CfduckWarning, match="were for another test"):
        cfduck.rerun(db, last=1)
    assert query(db, "FROM cf.contenders WHERE kind = 'compared'") == []


def test_a_sweep_with_a_test_file_compares_from_the_command_line():
    log_of(a="AB", b="AC", c="BC").to_csv("train.csv", index=False)
    Path("test.csv").write_text("user,item\na,C\nb,B\n")
    Path("one.csv").write_text("user_id,item_id,rank\na,C,1\na,C,2\nb,C,1\n")
    Path("two.csv").write_text("user_id,item_id,score\na,C,0.1\nb,B,0.2\n")
    flags = [
        "--test",
        "test.csv",
        "--methods",
        "item",
        "--k",
        2,
        "--compare",
        "one=one.csv",
        "--compare",
        "two=two.csv",
    ]
    assert cfduck_command("sweep", "train.csv", *flags).stderr == ""
    compared = "SELECT contender, recall FROM cf.contenders WHERE kind = 'compared' ORDER BY ALL"
    assert query("train.duckdb", compared) == [("one", 0.5), ("two", 1)]
    assert "--compare one=one.csv --compare two=two.csv" in query("train.duckdb", "SELECT command FROM cf.run")[0][0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"compare": {"als": RANKED}, "cut": None}, "needs --cut or --test"),
        ({"compare": {"Popular": RANKED}}, "cfduck's own"),
        ({"compare": "lists.csv"}, "als=lists.csv"),
        ({"compare": ["a=1.csv", "a=2.csv"]}, "name of its own"),
        ({"compare": {"als": RANKED[["user", "item"]]}}, "rank or score"),
        ({"compare": {"als": RANKED.assign(rank="first")}}, "not a number"),
        ({"compare": {"als": RANKED.assign(user=-1)}}, "none of its user ids"),
        ({"compare": {"als": RANKED[:0]}}, "has no rows"),
    ],
)
def test_bad_input_is_one_clear_error(options, message):
    with pytest.raises(cfduck.CfduckError, match=message):
        cfduck.run(frame(EVENTS[:50]), **OPTIONS | options)
