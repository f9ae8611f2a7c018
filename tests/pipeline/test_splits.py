import pandas as pd
import pytest
from support import frame_of, log_of, query, random_pairs, records

import cfduck

QUICK = {"methods": "item", "similarity": "cosine", "k": 3, "trend": 0}


def held_out(log, **options):
    db = cfduck.sweep(log, **QUICK | options)
    return query(db, "SELECT user_id, item_id FROM cf.interactions WHERE split = 'test' ORDER BY ALL")


def timed(*rows):
    return pd.DataFrame([(u, i, f"2026-01-{day:02}") for u, i, day in rows], columns=["user", "item", "time"])


def test_the_lines_of_one_order_go_together_and_a_first_order_stays():
    log = timed(("a", "A", 1), ("a", "B", 2), ("a", "C", 2), ("b", "A", 5), ("b", "B", 5))
    assert held_out(log) == [("a", "B"), ("a", "C")]


def test_last_n_always_leaves_something_to_learn_from():
    assert held_out(log_of(a="ABCD", b="AB", c="A"), last=2) == [("a", "C"), ("a", "D"), ("b", "B")]


def test_without_times_each_user_with_two_rows_gives_one_by_the_seed():
    log = frame_of(random_pairs(1))
    first, again, other = (held_out(log, seed=seed) for seed in (1, 1, 2))
    assert first == again != other
    assert [user for user, _ in first] == sorted(user for user, size in log.groupby("user").size().items() if size > 1)


def test_a_random_share():
    log = frame_of([(user, item) for user in range(100) for item in range(20)])
    # Four standard deviations of a binomial(2000, 0.3).
    assert len(held_out(log, share=0.3)) == pytest.approx(600, abs=82)


def test_a_date_cut_evaluates_cold_users_and_ignores_later_repeats():
    early = [("a", "A", 1), ("b", "A", 1), ("b", "B", 2), ("c", "A", 1), ("c", "C", 2), ("c", "C", 3)]
    late = [("a", "C", 10), ("cold", "A", 11)]
    options = {"cut": "2026-01-10", "counts": "raw", "top": 1}
    assert held_out(timed(*early, *late), **options) == [("a", "C"), ("cold", "A")]
    assert query("cfduck.duckdb", "SELECT cold_users FROM cf.run") == [(1,)]
    before = records("cfduck.duckdb", "sweep")
    assert query("cfduck.duckdb", "SELECT shortest, users, personalised_users FROM cf.history_results") == [
        (0, 1, 0),
        (1, 1, 1),
    ]
    held_out(timed(*early, *late, *[("b", "A", 12), ("c", "C", 12)] * 9), **options)
    assert records("cfduck.duckdb", "sweep") == before


def test_test_rows_that_are_also_in_training_are_counted_and_not_scored():
    assert held_out(log_of(a="AB", b="AC"), test=timed(("a", "A", 8), ("a", "C", 9))) == [("a", "C")]
    assert query("cfduck.duckdb", "FROM cf.left_out") == [("test", "also in training", 1)]


def test_held_out_rows_do_not_count_as_popularity_but_the_stored_model_has_them():
    log, test = log_of(a="AB", b="A", c="C", d="C", e="C"), log_of(c="Z", d="Z", e="Z", b="Z")
    db = cfduck.run(log, test=test, top=1, **QUICK)
    assert query(db, "SELECT hit_rate FROM cf.sweep WHERE method = 'popular'") == [(0,)]
    assert query(db, "SELECT item_id FROM cf.recommend('new')") == [("Z",)]


def test_items_that_nobody_chose_are_candidates_and_count_in_coverage():
    catalogue = pd.DataFrame({"item": list("ABYZ"), "name": ["Apple", "Bread", "Yam", "Zest"]})
    db = cfduck.run(log_of(a="AB", b="AB"), items=catalogue, top=2, **QUICK)
    assert query(db, "SELECT name, source FROM cf.recommend('a')") == [
        ("Yam", "fallback"),
        ("Zest", "fallback"),
    ]
    assert query(db, "SELECT coverage FROM cf.sweep WHERE method = 'popular'") == [(0.5,)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"last": 2, "share": 0.1}, "--last and --share are two ways"),
        ({"cut": "2025-01-01"}, "nothing to learn from"),
        ({"cut": "2027-01-01"}, "nothing to test on"),
        ({"cut": "2026-01-02", "time": "none"}, "time"),
    ],
)
def test_a_split_that_cannot_work_is_refused(options, message):
    with pytest.raises(cfduck.CfduckError, match=message):
        held_out(log_of(a="AB", b="AC"), **options)
