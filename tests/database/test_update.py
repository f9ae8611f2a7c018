import random

import pandas as pd
import pytest
from support import cfduck_command, frame_of, log_of, query, random_pairs, snapshot

import cfduck

COUNTS = "SELECT rows_read, rows_kept, users, items, interactions FROM cf.run"


def events(seed):
    rng, pairs = random.Random(seed), random_pairs(seed) * 2
    return frame_of(pairs).assign(
        time=[1_700_000_000 + 86_400 * rng.randrange(9) for _ in pairs],
        rating=[rng.randint(1, 5) for _ in pairs],
        event=[rng.choice(["view", "buy"]) for _ in pairs],
        quantity=[rng.randrange(9) for _ in pairs],
        title=[rng.choice(["Mug", "Cup", "Jug"]) for _ in pairs],
        category=[rng.choice(["home", "garden"]) for _ in pairs],
    )


@pytest.mark.parametrize(
    "options",
    [
        {},
        {
            "methods": "hybrid",
            "k": 4,
            "event_weights": "view=1,buy=3",
            "half_life": 5,
            "within_category": True,
            "skip_items": random_pairs(1)[0][1],
            "similarity": "rare,pearson",
        },
    ],
    ids=str,
)
def test_an_update_equals_a_fresh_fit_and_a_second_changes_nothing(options):
    log = events(1).sample(frac=1, random_state=0)
    for name, part in ("all", log), ("old", log[:90]), ("new", log[90:]):
        part.to_csv(f"{name}.csv", index=False)
    fresh = cfduck.fit("all.csv", **options)
    updated = cfduck.update(cfduck.fit("old.csv", **options).path, "new.csv")
    assert snapshot(updated) == snapshot(fresh)
    assert query(updated, COUNTS) == query(fresh, COUNTS)
    before = snapshot(updated, leave_out=())
    for again in "new.csv", "old.csv":
        assert "Nothing changed" in cfduck_command("update", updated.path, again).stdout
    assert snapshot(updated, leave_out=()) == before


def test_a_text_id_can_join_numeric_ones():
    db = cfduck.fit(frame_of([(1, 10), (2, 10), (2, 11)]))
    pd.DataFrame({"user": ["x"], "item": ["10"]}).to_csv("new.csv", index=False)
    with pytest.warns(cfduck.CfduckWarning, match="user_id is now VARCHAR"):
        cfduck.update(db.path, "new.csv")
    assert query(db, "SELECT user_id, item_id FROM cf.recommendations ORDER BY ALL") == [("1", 11), ("x", 11)]


def test_the_evaluation_stays_and_is_marked_as_older_than_the_data():
    db = cfduck.run(log_of(a="AB", b="ABC"), k=2)
    before = snapshot(db)
    assert query(db, "SELECT evaluation_is_stale FROM cf.run") == [(False,)]
    cfduck.update(db.path, log_of(c="AD"))
    assert query(db, "SELECT evaluation_is_stale FROM cf.run") == [(True,)]
    assert snapshot(db)["sweep"] == before["sweep"]
    assert query(db, "SELECT user_id, item_id FROM cf.interactions WHERE split = 'test' ORDER BY ALL") == [
        ("a", "B"),
        ("b", "C"),
    ]
    assert query(db, "SELECT item_id, source FROM cf.recommend('c', top := 1)") == [("B", "neighbours")]


def test_sweep_and_fit_keep_each_others_results_only_for_the_same_data():
    log = log_of(a="AB", b="ABC")
    evaluated = snapshot(cfduck.sweep(log, k=2))
    both = snapshot(cfduck.fit(log))
    assert (both["sweep"], both["interactions"]) == (evaluated["sweep"], evaluated["interactions"])
    assert snapshot(cfduck.sweep(log, k=3))["recommendations"] == both["recommendations"]
    assert "sweep" not in snapshot(db := cfduck.fit(log_of(a="AB", b="AC")))
    assert "evaluation was of other data" in query(db, "SELECT notes[-1] FROM cf.run")[0][0]


def test_there_must_be_a_model_to_update():
    log = log_of(a="AB", b="ABC")
    with pytest.raises(cfduck.CfduckError, match="no database"):
        cfduck.update("cfduck.duckdb", log)
    with pytest.raises(cfduck.CfduckError, match="no fitted model"):
        cfduck.update(cfduck.sweep(log, k=1).path, log)


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        ({}, {"rating": "none"}, "has a rating column but this log has none"),
        ({"time": "none"}, {"time": "time"}, "Use --time none"),
        ({}, {"skip_users": "1"}, "other --skip-users"),
        ({}, {"event_weights": "view=1,buy=3"}, "other --event-weights"),
        ({"event_weights": "view=1,buy=2"}, {"event_weights": "view=1,buy=3"}, "other --event-weights"),
    ],
)
def test_an_update_that_no_fresh_fit_could_equal_is_refused(first, second, message):
    db = cfduck.fit(events(1), **first)
    with pytest.raises(cfduck.CfduckError, match=message):
        cfduck.update(db, events(2), **second)


def test_the_label_columns_carry_over():
    log = log_of(a="AB", b="ABC").assign(dept="food", description="private")
    db = cfduck.fit(log[:2], item_category="dept", item_name="none")
    cfduck.update(db, log[2:])
    assert query(db, "SELECT DISTINCT name, category FROM cf.items") == [(None, "food")]


def test_replacing_the_results_for_other_rows_is_said():
    db = cfduck.update(cfduck.fit(events(1)), events(2))
    with pytest.warns(cfduck.CfduckWarning) as notes:
        cfduck.sweep(events(1), db=db, k=1, rating="none")
    events_note, rows_note, model_note = (str(note.message) for note in notes)
    assert "whatever its 'event'" in events_note
    assert "replace those" in rows_note
    assert "model was for other data" in model_note


def test_the_stored_interactions_can_be_a_log_with_their_first_times():
    db = cfduck.sweep(cfduck.fit(log_of(a="AB", b="ABC")).path, table="cf.interactions", db="again.duckdb", k=1)
    assert query(db, "SELECT columns['time'] FROM cf.run") == [("first_time",)]


def test_the_order_of_day_and_month_carries_over():
    db = cfduck.fit(frame_of([(1, 10), (1, 11)]).assign(date="25/03/2024"))
    cfduck.update(db, frame_of([(2, 10)]).assign(date="01/04/2024"))
    assert query(db, "SELECT max(first_time)::DATE::VARCHAR FROM cf.interactions") == [("2024-04-01",)]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        (cfduck.run, {"methods": "item", "k": [2, 4], "share": 0.3, "seed": 5, "top": 3, "counts": "log"}),
        (cfduck.tune, {"methods": "user", "trials": 3, "rating": "none", "event_weights": "view=1,buy=3"}),
    ],
)
def test_a_rerun_after_an_update_equals_the_first_command_on_all_the_rows(command, options):
    log = events(1).sample(frac=1, random_state=0)
    options |= {"items": pd.DataFrame({"item": [999, log.item[0]], "name": ["Unsold", "Listed"]})}
    fresh = command(log, db="fresh.duckdb", **options)
    db = cfduck.update(command(log[:90], **options), log[90:])
    assert "Wrote cfduck.duckdb and cfduck.html" in cfduck_command("rerun", db.path).stdout
    assert snapshot(db) == snapshot(fresh)
    assert query(db, COUNTS) == query(fresh, COUNTS)
    assert query(db, "SELECT evaluation_is_stale, command FROM cf.run") == [(False, "cfduck rerun DB")]
    assert snapshot(cfduck.update(db, log[90:])) == snapshot(fresh)


def test_a_rerun_evaluates_a_fit_and_says_when_it_cannot_repeat_a_split():
    log = log_of(a="AB", b="ABC")
    split = "SELECT split FROM cf.run"
    assert query(cfduck.rerun(cfduck.fit(log)), split) == [("each user's latest interaction",)]
    db = cfduck.run(log, cut="2026-01-03", k=1)
    with pytest.warns(cfduck.CfduckWarning, match="default split"):
        assert query(cfduck.rerun(db), split) == [("each user's latest interaction",)]
