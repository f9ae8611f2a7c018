"""The stored macros, asked in plain DuckDB."""

import os
import subprocess

import duckdb
import pandas as pd
import pytest
from reference import Recommender
from support import frame_of, log_of, query, random_pairs, ratings_of

import cfduck

PAIRS = random_pairs(21, users=30, items=14)
ITEMS = sorted({item for _, item in PAIRS})
USERS = sorted({user for user, _ in PAIRS})
HISTORIES = {user: {item: 1 for owner, item in PAIRS if owner == user} for user in USERS}
CATALOGUE = pd.DataFrame(
    {
        "item": ITEMS,
        "name": [f"Item {item}" for item in ITEMS],
        "category": [f"all|kind {i % 2}" for i in ITEMS],
    }
)
POWERS = {"beta": 0.7, "gamma": 0.5, "delta": 0.2}
K = 3


@pytest.fixture(scope="module", params=["user", "item", "hybrid", "user, with rules"])
def fitted(request, tmp_path_factory):
    method, _, rules = request.param.partition(",")
    path = tmp_path_factory.mktemp("macros") / "model.duckdb"
    options = {"methods": method, "k": K, "top": 5, "extend_with_rules": bool(rules)}
    cfduck.fit(frame_of(PAIRS), items=CATALOGUE, db=path, **options, **POWERS)
    with duckdb.connect(path, read_only=True) as connection:
        reference = Recommender(dict(HISTORIES), ITEMS, extend_below=99 * bool(rules), **POWERS)
        yield (lambda sql, *values: connection.execute(sql, values).fetchall()), method, reference


def test_recommend_agrees_exactly_with_the_stored_lists(fitted):
    ask, _, _ = fitted
    for user in USERS:
        stored = ask("SELECT * EXCLUDE (user_id) FROM cf.recommendations WHERE user_id = ? ORDER BY rank", user)
        assert ask("FROM cf.recommend(?)", user) == stored


def test_contributions_sum_to_the_score(fitted):
    ask, _, _ = fitted
    for user, item, score, source in ask("SELECT user_id, item_id, score, source FROM cf.recommendations")[::7]:
        rows = ask("SELECT contribution, source, common FROM cf.explain(?, ?)", user, item)
        assert sum(contribution for contribution, _, _ in rows) == score
        assert {row[1] for row in rows} == {source}
        assert all((common is None) == (source == "fallback") for _, _, common in rows)


def test_filters_apply_before_the_top(fitted):
    ask, method, reference = fitted
    controls = {
        f"allow := {ITEMS[-4:]}": lambda item: item in ITEMS[-4:],
        f"deny := {[*map(str, ITEMS[:6]), 'unknown']}": lambda item: item not in ITEMS[:6],
        "category := 'kind 1'": lambda item: item % 2,
        "allow := []": lambda item: False,
    }
    for user in USERS[:4]:
        for control, passes in controls.items():
            expected = [row for row in reference.ranking(user, method, K) if passes(row[0])][:3]
            assert ask(f"SELECT item_id, score, source FROM cf.recommend(?, top := 3, {control})", user) == expected


def test_repeats(fitted):
    ask, method, reference = fitted
    for user in USERS[:8]:
        listed = ask("SELECT item_id, score, source FROM cf.recommend(?, top := 99, repeats := true)", user)
        assert listed == reference.ranking(user, method, K, repeats=True)


def test_a_basket_and_an_ignored_item_are_item_based(fitted):
    ask, _, reference = fitted
    for user in [user for user in USERS if len(HISTORIES[user]) > 2][:4]:
        first, *rest = HISTORIES[user]
        listed = ask("SELECT item_id, score, source FROM cf.recommend_for(?)", [first, *rest, 5])
        assert listed == reference.ranking(user, "item", K)[:5]
        reference.with_visitor("new", dict.fromkeys(rest, 1), seen=[first])
        listed = ask("SELECT item_id, score, source FROM cf.recommend(?, ignore := ?)", user, [first])
        assert listed == reference.ranking("new", "item", K)[:5]


def test_similar_items(fitted):
    ask, _, reference = fitted
    for item in ITEMS[:5]:
        expected = [row for row in reference.neighbours("item", item, K) if row[2] >= 2][:2]
        columns = "neighbour_id, similarity, common"
        assert ask(f"SELECT {columns} FROM cf.similar_items(?, top := 2, min_overlap := 2)", item) == expected


def test_a_callers_own_column_and_table_names_are_not_mistaken(fitted):
    ask, _, _ = fitted
    lateral = f"SELECT user_id, r.* FROM unnest({USERS[:3]}) AS mine (user_id), cf.recommend(user_id) AS r ORDER BY ALL"
    assert ask(lateral) == ask(f"FROM cf.recommendations WHERE user_id IN {USERS[:3]} ORDER BY ALL")
    named_alike = f"""SELECT r.* FROM (SELECT 'kind 1' AS category, {ITEMS[0]} AS item_id, {ITEMS[1]} AS item),
        cf.recommend_for([item_id], category := category, deny := [item]) AS r ORDER BY rank"""
    assert ask(named_alike) == ask(f"FROM cf.recommend_for({ITEMS[:1]}, category := 'kind 1', deny := {ITEMS[1:2]})")
    from_table = (
        f"WITH votes AS (SELECT {ITEMS[0]} AS item_id) FROM cf.recommend_for((SELECT list(item_id) FROM votes))"
    )
    assert ask(from_table) == ask("FROM cf.recommend_for(?)", ITEMS[:1])


def test_an_explanation_names_its_items_and_neighbours():
    log = log_of(a="AB", b="AC", c="BC", d="BC", e="Z")
    explained = "SELECT via_item_id, via_user_id, round(similarity, 4), common FROM cf.explain('a', 'C')"
    assert query(cfduck.fit(log), explained) == [("B", None, 0.6667, 2), ("A", None, 0.4082, 1)]
    assert query(cfduck.fit(log, methods="user", k=2), explained) == [
        (None, "b", 0.5, 1),
        (None, "c", 0.5, 1),
    ]
    for item, source in ("Z", "fallback"), ("A", "already chosen"):
        assert query("cfduck.duckdb", "SELECT source, contribution FROM cf.explain('a', ?)", item) == [(source, 0)]


def test_rules():
    db = cfduck.fit(log_of(a="AB", b="AB", c="A", d="AC", e="C"))
    rule = "SELECT support, confidence, lift FROM cf.rules WHERE antecedent_id = 'A' AND consequent_id = 'B'"
    assert query(db, rule) == [(2 / 5, 2 / 4, (2 / 4) / (2 / 5))]


def test_a_side_that_was_not_fitted_says_so():
    with pytest.raises(cfduck.CfduckError, match="no user neighbours"):
        cfduck.fit(log_of(a="AB", b="AB")).similar_users("a")


def test_ids_that_look_like_numbers_stay_apart():
    db = cfduck.fit(frame_of([("007", "1E5"), ("7", "100000"), ("x", "1E5"), ("x", "1.10")]), top=1)
    assert query(db, "SELECT item_id, source FROM cf.recommend('007')") == [("1.10", "neighbours")]
    assert query(db, "SELECT item_id, source FROM cf.recommend(7)") == [("1E5", "fallback")]


@pytest.mark.parametrize("method", ["item", "hybrid"])
def test_an_older_duckdb_without_cfduck_gives_the_same_answers(method):
    python = os.environ.get("CFDUCK_OLD_PYTHON")
    if not python:
        pytest.skip("needs CFDUCK_OLD_PYTHON, a Python that has DuckDB 1.4 and no cfduck")
    log = ratings_of(a={"A": 5, "B": 4}, b={"A": 5, "B": 3, "C": 4}, c={"B": 4, "C": 5, "D": 1}, d={"A": 4, "E": 5})
    db = cfduck.run(log, methods=f"user,{method}" if method == "item" else method, k=2, extend_with_rules=True)
    calls = [
        "recommend('a', top := 3, deny := ['D'], ignore := ['B'])",
        "recommend('a', allow := ['C', 'E'], category := NULL, repeats := true)",
        "recommend_for(['A'])",
        "explain('a', 'C')",
        "similar_items('A')",
        "similar_users('a')",
        "predict('a', 'C')",
        *(f"{name} ORDER BY ALL" for name in db.tables()),
    ]
    script = (
        "import sys, duckdb\n"
        "assert duckdb.__version__.startswith('1.4')\n"
        "connection = duckdb.connect(sys.argv[1], read_only=True)\n"
        "for call in sys.argv[2:]: print(connection.execute('FROM cf.' + call).fetchall())"
    )
    old = subprocess.run([python, "-c", script, db.path, *calls], capture_output=True, text=True, check=False)
    assert old.stderr == ""
    assert old.stdout.splitlines() == [str(query(db, f"FROM cf.{call}")) for call in calls]


def test_ignoring_an_item_outside_the_history_changes_nothing(fitted):
    ask, _, _ = fitted
    assert ask("FROM cf.recommend(?, ignore := [5])", USERS[0]) == ask("FROM cf.recommend(?)", USERS[0])


def test_ignoring_a_disliked_item_changes_nothing():
    log = ratings_of(a={"A": 5, "D": 1}, b={"A": 5, "B": 4, "C": 4}, c={"A": 4, "C": 5})
    db = cfduck.fit(log, methods="user")
    assert query(db, "FROM cf.recommend('a', ignore := ['D'])") == query(db, "FROM cf.recommend('a')")


def test_a_null_argument_is_the_default(fitted):
    ask, _, _ = fitted
    assert ask("FROM cf.recommend(?, top := NULL, repeats := NULL)", USERS[0]) == ask("FROM cf.recommend(?)", USERS[0])


def test_a_question_with_no_answer_says_why(study):
    with pytest.warns(cfduck.CfduckWarning, match="No item has the category 'metre'"):
        assert study.recommend(20001, category="metre").empty
    with pytest.raises(cfduck.CfduckError, match="takes one user"):
        study.recommend([20001, 20002])
