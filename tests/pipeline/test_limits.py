import pytest
from support import frame_of, query

import cfduck

# 300 users who share a bestseller and little else: some 100,000 pairs of users, and 2,700 of items.
LOG = frame_of([(user, item) for user in range(300) for item in ("best", f"a{user % 20}", f"b{user // 20}")])
OPTIONS = {"max_pairs": 20_000, "k": 5, "share": 0.05}


def test_the_default_run_skips_a_side_that_is_too_much_work_and_says_why():
    db = cfduck.run(LOG, **OPTIONS)
    assert query(db, "SELECT DISTINCT method FROM cf.sweep WHERE k IS NOT NULL") == [("item",)]
    ((notes,),) = query(db, "SELECT notes FROM cf.run")
    assert "user method was skipped" in notes[0]
    assert "'best'" in notes[0]


@pytest.mark.parametrize("command", [cfduck.run, cfduck.fit])
def test_an_explicit_request_is_refused_naming_the_cause_and_the_way_out(command, tmp_path):
    options = {name: value for name, value in OPTIONS.items() if name != "share"}
    with pytest.raises(cfduck.CfduckError, match=r"the item 'best' alone links .* --methods item.*--max-pairs"):
        command(LOG, methods="user", **options | {"max_pairs": 1_000})
    assert not list(tmp_path.iterdir())


def test_one_enormous_account_costs_no_square():
    log = frame_of([("crawler", item) for item in range(20_000)] + [("a", 5), ("a", 7), ("b", 5)])
    db = cfduck.fit(log, k=2, max_pairs=1e6)
    # Items 5 and 7 have 3 and 2 users, and share 2; the rest have the crawler alone.
    assert query(db, "SELECT neighbour_id, round(similarity, 4) FROM cf.similar_items(7)") == [
        (5, 0.8165),
        (0, 0.7071),
    ]
    assert query(db, "SELECT neighbour_id, similarity FROM cf.similar_items(0)") == [(1, 1), (2, 1)]


def test_one_enormous_account_costs_the_other_users_no_memory():
    rows = [(user, 2 * user + step) for user in range(4_000) for step in (0, 1)]
    db = cfduck.fit(frame_of(rows + [(-1, item) for item in range(40_000)]), k=3, threads=1, memory_limit="200MB")
    assert query(db, "SELECT count(*) FROM cf.recommendations") == [(4_000 * 10,)]


def test_a_rivals_lists_are_refitted_whatever_the_neighbours_would_cost():
    # With that overlap no setting has a neighbour, so the rival wins.
    db = cfduck.run(LOG, methods="user", similarity="cosine", k=200, min_overlap=3, share=0.05)
    assert query(db, "SELECT method, settings ->> '$.setting.k' FROM cf.run") == [("popular", "100")]
    with pytest.warns(cfduck.CfduckWarning, match="No user neighbours are stored"):
        cfduck.update(db, frame_of([(300, "best")]), max_pairs=20_000)
    assert query(db, "SELECT count(DISTINCT user_id) FROM cf.recommendations") == [(301,)]


@pytest.mark.parametrize(("command", "options"), [(cfduck.fit, {"window": 3}), (cfduck.run, {"gap_power": 0})])
def test_an_option_of_next_is_refused_where_next_is_not_fitted(command, options):
    with pytest.raises(cfduck.CfduckError, match="needs --methods next"):
        command(LOG, **options)
