"""The first screen says what cf.verdict says, and what to do about it."""

import math
import re
import shutil
from statistics import NormalDist

import pytest
from pages import first_screen, numbers, page_of, sections, table, words
from support import query, records

import cfduck
from cfduck.query.database import reading
from cfduck.reporting.verdict import verdict_text

OUTCOMES = {
    "gain": ("gain", "Personal lists beat", "in a live test"),
    "stale": ("gain", "Personal lists beat", "in a live test"),
    "tuned": ("gain", "Personal lists beat", "in a live test"),
    "loss": ("loss", "Personal lists did worse than", "not personal lists"),
    "no_evidence": ("no evidence of a gain", "no evidence of a gain over", "for now"),
    "too_few": ("too few users", "too few users to compare personal lists with", "collect more data"),
}


def in_percent(*shares):
    return pytest.approx([100 * share for share in shares], abs=0.0501)


def percentages(text):
    return re.findall(r"[\d.]+%", text)


@pytest.mark.parametrize("name", OUTCOMES)
def test_the_headline_equals_its_table_and_the_verdict(request, name):
    db = request.getfixturevalue(name)
    outcome, headline, advice = OUTCOMES[name]
    (verdict,) = records(db, "verdict")
    ((rival,),) = query(db, "SELECT title FROM cf.contenders WHERE contender = ?", verdict["baseline"])
    page = page_of(db)
    parts = sections(page)
    assert verdict["outcome"] == outcome
    assert re.search(f"{headline} (the )?{rival}</h1>", page)
    assert advice in words(parts["advice"])

    stated = percentages(words(parts["verdict"]))
    own, strongest, *_ = table(parts["contenders"])
    assert numbers(" ".join(stated)) == in_percent(verdict["recall"], verdict["baseline_recall"])
    assert [own[1], strongest[1]] == stated
    assert strongest[0].lower().startswith(rival.lower())
    assert numbers(strongest[2]) == in_percent(verdict["gain"], verdict["gain_low"], verdict["gain_high"])
    assert f"Across {verdict['users']} " in words(parts["verdict"])
    for name in {"history", "segments"} & set(parts):
        assert table(parts[name])[0][1:3] == [str(verdict["users"]), " ".join(stated)]

    with reading(db) as engine:
        text = verdict_text(engine, "DB")
    assert text.isascii()
    assert re.search(f"{headline} (the )?{rival}[.]", text)
    assert percentages(text)[:2] == stated


@pytest.mark.parametrize("name", [*OUTCOMES, "fit_only"])
def test_the_first_screen_has_no_jargon_and_no_flag(request, name):
    text = words(first_screen(page_of(request.getfixturevalue(name))))
    assert not re.search(r"--\w|\bK\b|(?i:recall|cosine|ndcg|baseline|\brare\b|\bnone\b(?! of))", text)


def test_a_gain_has_its_multiple_its_periods_and_its_revenue(gain):
    (verdict,) = records(gain, "verdict")
    parts = sections(page_of(gain))
    assert f"{verdict['recall'] / verdict['baseline_recall']:.1f} times as many" in words(parts["verdict"])
    assert "new purchases in the next 28 days" in words(parts["verdict"])
    assert "ahead in each of the 3 periods" in words(parts["verdict"])
    recalls = query(
        gain,
        "SELECT recall FROM cf.backtest WHERE contender IN ('item', $1) ORDER BY period_start, contender = $1",
        verdict["baseline"],
    )
    drawn = re.findall(r"<text[^>]*>(.*?)</text>", parts["periods"])
    assert numbers(" ".join(drawn)) == in_percent(*(recall for (recall,) in recalls))
    assert [numbers(row[3]) for row in table(parts["contenders"])[:2]] == [
        [verdict["value"]],
        [verdict["baseline_value"]],
    ]


@pytest.mark.parametrize(("hit_rates", "recalls"), [((0.45, 0.3), (0.2, 0.1)), ((0.3, 0.3), (0.45, 0.3))])
def test_the_live_test_has_the_textbook_size(gain, altered, hit_rates, recalls):
    change = "hit_rate = {}, baseline_hit_rate = {}, recall = {}, baseline_recall = {}".format(*hit_rates, *recalls)
    db = altered(
        gain,
        f"UPDATE cf.verdict SET {change}; UPDATE cf.backtest SET users = 300;"
        "UPDATE cf.run SET users = 1000; UPDATE cf.user_groups SET users = 200 WHERE status = 'choosing'",
    )
    p, q = 0.45 / 2, 0.3 / 2
    z = NormalDist().inv_cdf(0.975) + NormalDist().inv_cdf(0.8)
    needed = z**2 * (p * (1 - p) + q * (1 - q)) / (p - q) ** 2
    advice = words(sections(page_of(db))["advice"])
    assert f"to {math.ceil(needed / 10) * 10} customers, picked at random" in advice
    assert "50.0% of them come back" in advice


@pytest.fixture
def advice_for(gain, altered):
    def advice(users, judged, choosing):
        db = altered(
            gain,
            "UPDATE cf.verdict SET hit_rate = 0.45, baseline_hit_rate = 0.3;"
            f"UPDATE cf.run SET users = {users}; UPDATE cf.backtest SET users = {judged};"
            f"UPDATE cf.user_groups SET users = {choosing} WHERE status = 'choosing'",
        )
        return words(sections(page_of(db))["advice"])

    return advice


def test_a_live_test_of_more_users_than_there_are_runs_for_more_periods(advice_for):
    advice = advice_for(users=400, judged=50, choosing=150)
    # Two groups of 430 are three rounds of 400 users.
    assert re.search("to half of all customers.* for 84 days.* two groups of 430", advice)


def test_a_live_test_of_over_a_year_is_not_advised(advice_for):
    advice = advice_for(users=40, judged=10, choosing=10)
    # Two groups of 430 are 22 rounds of 40 users.
    assert "A live test would need 616 days" in advice
    assert "picked at random" not in advice


def test_a_stored_rival_is_named(loss):
    parts = sections(page_of(loss))
    ((stored,),) = query(loss, "SELECT title FROM cf.contenders, cf.run WHERE contender = method AND kind = 'rival'")
    assert f"The stored lists are {stored}" in words(parts["verdict"])
    assert "Because of" not in words(parts["examples"])


def test_repeats_are_counted_or_said_not_to_be(loss, gain, altered):
    assert "Repeat purchases count." in words(first_screen(page_of(loss)))
    assert "new purchases" not in words(first_screen(page_of(loss)))
    page = page_of(altered(gain, "UPDATE cf.verdict SET repeat_share = 0.25"))
    assert "Repeat purchases, 25.0% of all later ones, are neither offered nor counted" in words(first_screen(page))


def test_a_stale_test_says_so_before_the_headline(stale, gain):
    page = page_of(stale)
    assert page.index("This test is out of date") < page.index("<h1>")
    assert "cfduck rerun stale.duckdb" in words(first_screen(page))
    assert "out of date" not in page_of(gain)


def test_a_fit_claims_nothing(fit_only):
    page = page_of(fit_only)
    assert query(fit_only, "FROM (SHOW TABLES FROM cf) WHERE name = 'verdict'") == []
    assert "have not been tested" in words(first_screen(page))
    assert not percentages(words(first_screen(page)))
    assert set(sections(page)) == {"advice", "examples", "lists", "data", "neighbours", "run"}


@pytest.mark.parametrize("change", ['"k": 77', '"similarity": {"alpha": 0.1}', '"trend": 5.5'])
def test_lists_of_another_setting_are_not_vouched_for(gain, altered, change):
    warning = "come from another setting"
    db = altered(gain, f"""UPDATE cf.run SET settings = json_merge_patch(settings, '{{"setting": {{{change}}}}}')""")
    assert warning in words(first_screen(page_of(db)))
    assert warning not in page_of(gain)


@pytest.mark.parametrize(
    ("options", "is_vouched_for"), [({"top": 4, "counts": "ignore"}, True), ({"min_overlap": 2}, False)]
)
def test_a_later_fit_is_vouched_for_only_with_the_options_that_were_tested(gain, shop, options, is_vouched_for):
    db = shutil.copy(gain, "refitted.duckdb")
    ((method, similarity, k, trend),) = query(db, "SELECT method, similarity, k, coalesce(trend, 0) FROM cf.run")
    cfduck.fit(**shop, db=db, segment="country", methods=method, similarity=similarity, k=k, trend=trend, **options)
    assert ("come from another setting" not in words(first_screen(page_of(db)))) == is_vouched_for


def test_a_sweep_stores_no_lists(too_few):
    assert "No lists are stored" in words(first_screen(page_of(too_few)))


def test_a_compared_model_that_wins_is_advised(gain, altered):
    db = altered(
        gain,
        """INSERT INTO cf.contenders BY NAME
        SELECT '<b>als' AS contender, '<b>als' AS title, 'compared' AS kind, 0.9 AS recall, -0.2 AS gain,
            -0.3 AS gain_low, -0.0004 AS gain_high, 'loss' AS outcome""",
    )
    parts = sections(page_of(db))
    assert table(parts["contenders"])[2][:3] == ["<b>als compared model", "90.0%", "-20.0 points -30.0 to -0.04"]
    assert "<b>als did better than personal lists" in words(parts["advice"])


def test_the_page_has_the_command_that_stores_the_advised_lists(gain, loss):
    assert "--store" not in page_of(gain)
    assert query(loss, "SELECT method = baseline FROM cf.run, (SELECT baseline FROM cf.verdict)") == [(True,)]
    assert "--store" not in page_of(loss)

    db = cfduck.rerun(shutil.copy(gain, "a.duckdb"), store="popular").path
    assert query(db, "SELECT DISTINCT method, source FROM cf.run, cf.recommendations") == [("popular", "fallback")]
    page = page_of(db)
    assert "The stored lists are all-time bestsellers, as asked." in words(first_screen(page))
    assert "cfduck rerun a.duckdb --store personal" in words(sections(page)["lists"])

    db = cfduck.rerun(shutil.copy(loss, "b.duckdb"), store="personal").path
    ((rival,),) = query(db, "SELECT baseline FROM cf.verdict")
    assert f"--store {rival}" in words(sections(page_of(db))["lists"])
    with pytest.raises(cfduck.CfduckError, match="choose from personal, popular"):
        cfduck.rerun(db, store="best")
