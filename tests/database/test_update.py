import os
import random
import shutil
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path
from tempfile import mkdtemp

import pandas as pd
import pytest
from generators import fashion_only, frame
from hypothesis import given, settings
from hypothesis import strategies as st
from support import cfduck_command, frame_of, log_of, query, random_pairs, snapshot

import cfduck

COUNTS = "SELECT rows_read, rows_kept, users, items, interactions FROM cf.run"


def results(db):
    """All but the record of commands, and the internal tables that say which file and spelling each row had."""
    return snapshot(db, leave_out=("run", "history", "event_rows", "labels"))


def saved(**texts):
    for name, text in texts.items():
        Path(f"{name}.csv").write_bytes(text if isinstance(text, bytes) else text.encode())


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
    assert results(updated) == results(fresh)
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
    assert query(db, "SELECT item_id FROM cf.recommend('c', top := 1)") == [("B",)]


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
    with pytest.raises(cfduck.CfduckError, match="no model"):
        cfduck.update(cfduck.sweep(log, k=1).path, log)


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        ({}, {"rating": "none"}, "has no rating column, but the database has"),
        ({"time": "none"}, {"time": "time"}, "Use --time none"),
        ({}, {"quantity": "none"}, "has no quantity column"),
        ({}, {"event": "none"}, "The stored rows have the event"),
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
    with pytest.raises(cfduck.CfduckError, match=r"cfduck rerun\. To drop them, give --replace"):
        cfduck.fit(events(1), db=db)
    with pytest.warns(cfduck.CfduckWarning) as notes:
        cfduck.sweep(events(1), db=db, k=1, rating="none", replace=True)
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
    assert results(db) == results(fresh)
    assert query(db, COUNTS) == query(fresh, COUNTS)
    assert query(db, "SELECT evaluation_is_stale, command FROM cf.run") == [(False, "cfduck rerun DB")]
    assert results(cfduck.update(db, log[90:])) == results(fresh)


@pytest.mark.parametrize("split", [{"cut": "2026-01-03"}, {"test": log_of(a="C", c="AB")}], ids=["cut", "test"])
def test_a_rerun_repeats_any_split(split):
    db = cfduck.run(log_of(a="AB", b="ABC", c="C"), k=1, **split)
    before = snapshot(db), query(db, "SELECT split, held_out_rows FROM cf.run")
    assert (snapshot(cfduck.rerun(db)), query(db, "SELECT split, held_out_rows FROM cf.run")) == before


@pytest.mark.parametrize("changed", [{"repeats": True, "top": 2}, {"k": 3}, {"last": 2}])
def test_a_rerun_takes_other_options_and_keeps_the_rest(changed):
    log, options = frame(fashion_only(2, users=20, items=12, visits=4)), {"methods": "item", "k": 2, "trend": 0}
    db = cfduck.run(log, similarity="walk", seed=5, cut="2026-05-01", **options)
    options |= ({} if "last" in changed else {"cut": "2026-05-01"}) | changed
    fresh = cfduck.run(log, similarity="walk", seed=5, db="fresh.duckdb", **options)
    assert snapshot(cfduck.rerun(db, **changed)) == snapshot(fresh)


def test_a_rerun_evaluates_a_fit():
    db = cfduck.rerun(cfduck.fit(log_of(a="AB", b="ABC")))
    assert db.run.split[0].startswith("each user's latest interaction, with any others of that moment (the log is too")


def test_a_log_that_holds_the_updated_rows_needs_no_flag():
    db = cfduck.update(cfduck.fit(log_of(a="AB")), log_of(a="ABC", b="A"))
    assert query(db, "SELECT added_rows, added_users, added_items FROM cf.run") == [(2, 1, 1)]
    assert query(cfduck.fit(log_of(a="ABC", b="AD"), db=db), "SELECT count(*) FROM cf.events") == [(5,)]
    assert query(cfduck.fit(db.path, table="cf.events", db=db, k=2), "SELECT count(*) FROM cf.events") == [(5,)]
    with pytest.raises(cfduck.CfduckError, match="lacks 3 of its events"):
        cfduck.fit(log_of(a="AB"), db=db)


def test_the_demo_keeps_its_users_who_chose_nothing_through_an_update(study):
    db = cfduck.update(shutil.copy(study.path, "demo.duckdb"), frame_of([(1, 0)]).assign(time="2027-01-01"))
    assert query(db, "SELECT users, items, added_users FROM cf.run") == [(361, 24, 1)]


def test_an_update_keeps_the_stored_column_encoding_and_spelling():
    saved(
        old="user,product\n2.0,Mąka\n".encode("cp1250"),
        new="user,product_id,product\n2.0,7,Mąka\n1.5,7,Mąka\n".encode("cp1250"),
    )
    db = cfduck.update(cfduck.fit("old.csv", encoding="cp1250"), "new.csv")
    assert query(db, "SELECT user_id, item_id, count FROM cf.interactions ORDER BY 1") == [
        ("1.5", "Mąka", 1),
        ("2.0", "Mąka", 2),
    ]


def test_an_update_that_adds_nothing_still_counts_what_it_left_out():
    header, row = "user,item,time\n", "1,a,2026-01-01\n"
    saved(old=header + row + "1,b,2026-01-02\n", known=header + row + ",b,2026-01-03\n" * 2)
    said = cfduck_command("update", cfduck.fit("old.csv").path, "known.csv").stdout
    assert "Left out of the log: 2 (no user)." in said
    assert "Added nothing" in said


def test_a_stray_rating_stops_an_update_and_no_rows_add_nothing():
    header = "user,item,rating\n"
    saved(old=header + "1,a,5\n1,b,5\n2,a,5\n2,c,4\n", stray=header + "3,b,4\n3,c,55\n", empty=header)
    db = cfduck.fit("old.csv")
    before = snapshot(db, leave_out=())
    with pytest.raises(cfduck.CfduckError, match=r"stray\.csv, line 3: '55'"):
        cfduck.update(db, "stray.csv")
    with pytest.raises(cfduck.CfduckError, match="beyond the scale of the stored ratings"):
        cfduck.update(db, pd.DataFrame({"user": 3, "item": ["a", "b"], "rating": [8, 9]}))
    assert "Added nothing" in cfduck_command("update", db.path, "empty.csv").stdout
    assert snapshot(db, leave_out=()) == before
    with pytest.warns(cfduck.CfduckWarning, match="1 of 5 interactions are rated below the middle of the scale 1 to 5"):
        cfduck.update(db, pd.DataFrame({"user": [3], "item": "a", "rating": 2}))


def test_a_new_catalogue_is_read_as_the_last_one_was():
    def catalogue(**names):
        return pd.DataFrame({"nr": list(names), "text": list(names.values())})

    db = cfduck.fit(log_of(a="AB"), items=catalogue(C="Unsold", B="Two", A="One"), items_id="nr", item_name="text")
    listed = "SELECT item_id, name, catalogue_place FROM cf.items"
    kept = [("A", "One", 2), ("B", "Two", 1), ("C", "Unsold", 0)]
    assert query(cfduck.update(db, log_of(b="A")), listed) == kept
    replaced = [("A", "New", 0), ("B", "Two", None)]
    assert query(cfduck.update(db, log_of(b="A"), items=catalogue(A="New")), listed) == replaced


HEADER = ["user", "item", "time", "qty", "order", "price", "rating"]
DAYS = [datetime(2024, 1, day, hour) for day in range(13, 17) for hour in (0, 9)]
ROWS = st.tuples(
    st.integers(1, 4),
    st.sampled_from(["7", "8", "é", "a,b"]),
    st.sampled_from(DAYS),
    st.sampled_from([1, 2, -1]),
    st.integers(1, 2),
    st.sampled_from([2.5, 1200.25]),
    st.sampled_from([None, 2, 5]),
)
SPELLINGS = {
    "plain": lambda log, path: log.to_csv(path, index=False),
    "European": lambda log, path: log.to_csv(
        path, index=False, sep=";", decimal=",", date_format="%d.%m.%Y %H:%M", encoding="utf-16"
    ),
    "floats": lambda log, path: log.astype({"user": float, "order": float}).iloc[::-1, ::-1].to_csv(path, index=False),
    "epoch": lambda log, path: (
        log.assign(time=[int(time.replace(tzinfo=UTC).timestamp()) for time in log.time])
        .rename(columns=str.upper)
        .to_json(path, orient="records", lines=True)
    ),
    "Parquet": lambda log, path: log.to_parquet(path),
}


@settings(max_examples=int(os.environ.get("CFDUCK_EXAMPLES", "4")))
@given(st.lists(ROWS, min_size=15, max_size=30), st.randoms(use_true_random=False))
def test_any_sequence_of_updates_with_overlapping_files_equals_one_fit(rows, rng):
    rows = [(1, "é", DAYS[0], 1, 1, 2.5, 5), *rows, *rows[:4]]
    log, folder = pd.DataFrame(rows, columns=HEADER), Path(mkdtemp(dir="."))
    # Each moment is whole in one file, and any of its rows may be in others too.
    home = {day: rng.randrange(3) for day in DAYS} | {DAYS[0]: 0}
    files = [folder / f"{number}.log" for number in range(3)]
    for number, path in enumerate(files):
        part = log[[home[time] == number or rng.random() < 0.4 or row == 0 for row, time in enumerate(log.time)]]
        SPELLINGS[rng.choice(list(SPELLINGS))](part, path)
    rng.shuffle(files)
    updated = cfduck.fit(files[0], db=folder / "updated.duckdb")
    for path in [*files[1:], rng.choice(files)]:
        cfduck.update(updated, path)
    stored = query(updated, "SELECT user_id, item_id, time, quantity, order_id, value, rating FROM cf.events")
    assert Counter(stored) == Counter((*row[:4], str(row[4]), row[3] * row[5], row[6]) for row in rows)
    whole, together = (results(cfduck.fit(logs, db=folder / f"{n}.duckdb")) for n, logs in enumerate([[log], files]))
    unaccounted = {"left_out": None}
    assert results(updated) | unaccounted == together | unaccounted == whole | unaccounted


@pytest.mark.parametrize("db", ["cf.2024.duckdb", "what?.duckdb", os.fsdecode(b"caf\xe9.duckdb")], ids=range(3))
def test_a_path_that_duckdb_cannot_use_stops_before_any_work(db):
    with pytest.raises(cfduck.CfduckError, match="Give another"):
        cfduck.fit("absent.csv", db=db)
    assert not list(Path().iterdir())


def test_a_tilde_is_a_name_and_a_folder_names_its_database():
    Path("exports").mkdir()
    log_of(a="AB").to_csv("exports/may.csv")
    assert cfduck.open(cfduck.fit("exports/*.csv", db="./~x.duckdb").path.name).path.name == "~x.duckdb"
    assert cfduck.fit("exports/*.csv").path.name == "exports.duckdb"
