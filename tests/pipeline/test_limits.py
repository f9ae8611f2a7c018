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
