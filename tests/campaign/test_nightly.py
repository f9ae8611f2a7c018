"""What a nightly job needs: --config and cf.history."""

from pathlib import Path

import pytest
from generators import frame, planted_taste
from support import cfduck_command, frame_of, log_of, query

import cfduck

EVENTS = planted_taste(4, users=40, items=20)
JOB = """
threads = 1

[fit]
db = "shop.duckdb"
items = "products.csv"
methods = ["user"]
k = 7
min-overlap = 2
repeats = true

[export]
top = 1
allow_file = "products.csv"
plain = true
"""


def test_a_config_file_gives_the_flags_and_the_command_line_wins():
    folder = Path("job")
    folder.mkdir()
    (folder / "job.toml").write_text("\ufeff" + JOB, encoding="utf-8")
    (folder / "products.csv").write_text("item,name\nB,Bag\n")
    log_of(a="AB", b="AB").to_csv("log.csv", index=False)
    assert cfduck_command("fit", "log.csv", "--config", "job/job.toml", "--k", 3).stderr == ""
    flags = "--items products.csv --methods user --k 3 --min-overlap 2 --repeats"
    assert query("job/shop.duckdb", "SELECT command FROM cf.run") == [(f"cfduck fit log.csv {flags}",)]
    lines = cfduck.export("job/shop.duckdb", "out.csv", config="job/job.toml").read_text().splitlines()
    assert [line[:9] for line in lines] == ["user_id,r", "a,1,B,Bag", "b,1,B,Bag"]
    db = cfduck.fit("log.csv", config="job/job.toml", repeats=False)
    assert query(db, "SELECT k, repeats FROM cf.run") == [(7, False)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("metods = 'user'", "'metods', which is no option of fit"),
        ("[fit]\ntrials = 3", "'trials', which is no option of fit"),
        ("[fitt]\nk = 3", "'fitt'"),
        ("repeats = 'false'", "takes true or false"),
        ("k = true", "takes LIST"),
        ("k = 0", "--k cannot be 0"),
        ("k: 3", "is not TOML"),
        (None, "Cannot read"),
    ],
)
def test_a_bad_config_file_is_one_clear_error(text, message):
    if text:
        Path("job.toml").write_text(text)
    with pytest.raises(cfduck.CfduckError, match=message):
        cfduck.fit(log_of(a="AB"), config="job.toml")


def places(db):
    return {
        (user, rank): item for user, rank, item in query(db, "SELECT user_id, rank, item_id FROM cf.recommendations")
    }


def test_the_history_has_each_stored_model_and_survives_every_command():
    early, late = ([event for event in EVENTS if (event.time < 150) == is_early] for is_early in (True, False))
    grid = {"methods": "item", "similarity": "cosine", "k": 3, "trend": "none"}
    db = cfduck.fit(frame(early), top=3, **grid)
    before = places(db)
    after = places(cfduck.update(db, frame(late)))
    shared = {(user, rank): item for (user, rank), item in after.items() if (user, 1) in before}
    changed = sum(before.get(place) != item for place, item in shared.items()) / len(shared)
    new = sum(item not in [before.get((user, n)) for n in (1, 2, 3)] for (user, _), item in shared.items()) / len(
        shared
    )
    assert 0 < new < changed < 1
    assert len(shared) < len(after)
    cfduck.update(db, frame(late))
    recall = cfduck.rerun(db).verdict.recall[0]
    cfduck.sweep(log_of(a="ABC", b="ACB"), replace=True, **grid)
    cfduck.fit(log_of(a="AB", b="AC"))
    rows = query(db, "SELECT fit, split_part(command, ' ', 2), rows_kept, recall FROM cf.history")
    assert rows == [
        (1, "fit", len(early), None),
        (2, "update", len(EVENTS), None),
        (3, "rerun", len(EVENTS), recall),
        (4, "fit", 4, None),
    ]
    shares = query(db, "SELECT changed_share, new_share FROM cf.history WHERE fit != 3")
    assert shares == [(None, None), pytest.approx((changed, new)), (None, None)]


def test_lists_are_compared_although_the_ids_turned_to_text():
    db = cfduck.fit(frame_of([(1, 10), (1, 11), (2, 10)]), top=1)
    cfduck.update(db, frame_of([("guest", "gift")]))
    # The user 2 keeps the item 11, and the user 1 had no list.
    assert query(db, "SELECT changed_share FROM cf.history WHERE fit = 2") == [(0,)]
