"""What the page says below the first screen, what it never says, and how it is put together."""

import html
import re
import subprocess
import sys
from collections import Counter

import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pages import numbers, page_of, sections, table, words
from support import ROOT, query, records

import cfduck
from cfduck.reporting import SIGNATURE, scales
from cfduck.reporting.sections import SECTIONS, section

NAMES = {each.name for each in SECTIONS}


def test_a_section_is_an_entry_a_query_and_a_template():
    assert {path.name.removesuffix("_section.sql") for path in ROOT.glob("sql/report/*.sql")} == NAMES
    assert {path.name.removesuffix(".html.j2") for path in ROOT.glob("reports/sections/*")} == NAMES
    with pytest.raises(LookupError, match="no section called verdicts"):
        section("verdicts")


def test_every_section_is_shown_with_a_query_that_runs_in_plain_duckdb(gain, tuned):
    shown = set()
    for db in gain, tuned:
        page = page_of(db)
        queries = re.findall(r"<code>(--.*?)</code>", page, re.DOTALL)
        assert len(queries) == len(sections(page))
        with duckdb.connect(db, read_only=True) as connection:
            assert all(connection.execute(html.unescape(sql)).fetchall() for sql in queries)
        shown |= set(sections(page))
    assert shown == NAMES


def test_the_page_names_its_database(gain):
    assert "duckdb -readonly <bdi>'my shop.duckdb'</bdi>" in html.unescape(page_of(gain))


def test_rebuilding_gives_the_same_signed_bytes(gain):
    written = gain.with_suffix(".html").read_bytes()
    assert cfduck.report(gain, "again.html").read_bytes() == written
    assert SIGNATURE in written[:1000]


def test_the_demo_gives_the_figures_of_the_study(no_evidence):
    text = words(page_of(no_evidence))
    assert "For 136 of 167 users the method found nothing" in text
    assert "577 interactions between 280 users" in text
    assert "The test hid 167 choices, 1.0 for the average tested user" in text


def test_examples_are_counted_from_the_stored_lists(gain, altered):
    db = altered(gain, "UPDATE cf.ranked_items SET name = NULL")
    offers = Counter(query(db, "SELECT because_item_id, item_id FROM cf.recommendations"))
    buyers = dict(query(db, "SELECT item_id, list(user_id) FROM cf.interactions GROUP BY ALL"))
    cards = [words(card) for card in sections(page_of(db))["examples"].split("</ol>")[:-1]]
    assert ["less popular" in card for card in cards] == [False] * 3 + [True] * 3
    for card in cards:
        item, popularity, *rest = numbers(card.partition("Because of")[2])
        assert popularity == len(buyers[item])
        assert rest
        for offer, lists, both in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            assert (lists, both) == (offers[item, offer], len(set(buyers[item]) & set(buyers[offer])))


def test_no_user_no_rare_pair_and_no_small_group_is_shown(gain, fit_only, altered):
    for db in gain, fit_only:
        assert not re.search("customer-|private item|Lone Isle", page_of(db))
    page = page_of(
        altered(gain, "UPDATE cf.run SET notes = ['The user secret is odd.'], public_notes = ['One is odd.']")
    )
    assert "One is odd." in page
    assert "secret" not in page


def test_groups_of_under_30_users_have_no_figures(gain, altered):
    db = altered(
        gain,
        """
        DELETE FROM cf.segment_results;
        INSERT INTO cf.segment_results (segment, users, recall, baseline_recall)
            VALUES ('big', 30, 0.5, 0.25), ('small', 29, 0.1, 0.2), ('smaller', 11, 0.5, 0.2);
        DELETE FROM cf.history_results;
        INSERT INTO cf.history_results (shortest, longest, users) VALUES (1, 1, 29), (2, 3, 30);
        UPDATE cf.backtest SET users = 29;
        """,
    )
    parts = sections(page_of(db))
    assert [row[:3] for row in table(parts["segments"])[1:]] == [
        ["big", "30", "50.0% 25.0%"],
        ["2 smaller segments", "40", "21.0% 20.0%"],  # (29 * 0.1 + 11 * 0.5) / 40
    ]
    assert [row[0] for row in table(parts["history"])] == ["All customers", "2 to 3 items"]
    assert "<text" not in parts["periods"]


def test_every_user_is_accounted_for(gain):
    groups = {row["status"]: row["users"] for row in records(gain, "user_groups")}
    tested = sections(page_of(gain))["tested"]
    assert sum(int(row[1]) for row in table(tested)) == 400
    assert f"{100 - (groups['judged'] + groups['choosing']) / 4:.1f}% could not be tested" in words(tested)


def test_the_catalogue_shown_is_that_of_the_stored_lists(gain):
    shown = {item for (item,) in query(gain, "SELECT item_id FROM cf.recommendations")}
    assert f"{len(shown)} of 73 items" in words(sections(page_of(gain))["lists"])


def test_an_empty_column_is_named(gain):
    assert table(sections(page_of(gain))["data"])[-1][:2] == ["Left out: no user The column CustomerID is empty.", "1"]


@pytest.mark.parametrize(("low", "judgement"), [(-0.01, "within chance"), (0.01, "more than chance explains")])
def test_the_runner_up_is_named_and_judged(gain, altered, low, judgement):
    db = altered(
        gain,
        f"""INSERT INTO cf.sweep BY NAME SELECT 999 AS setting, 'user' AS method, 'rare' AS similarity, 77 AS k,
            9999 AS users, FALSE AS chosen, 0.02 AS behind, {low} AS behind_low, 0.05 AS behind_high""",
    )
    text = words(sections(page_of(db))["choosing"])
    assert f"The runner-up was user-based, rare, K = 77: 2.0 points behind, which is {judgement}" in text
    assert "rare Cosine similarity in which" in text


def test_many_trials_and_settings_stay_under_a_megabyte(tuned, altered):
    db = altered(
        tuned,
        """
        INSERT INTO cf.trials SELECT t.* REPLACE (n AS trial, n * 7919 % 1000 / 1000 AS validation_recall,
            FALSE AS chosen) FROM cf.trials t, range(4, 10001) r(n) WHERE trial = 1;
        INSERT INTO cf.sweep SELECT s.* REPLACE (n AS setting, n AS k, FALSE AS chosen)
            FROM cf.sweep s, range(100, 3000) r(n) WHERE chosen
        """,
    )
    page = page_of(db)
    assert "of 10,000 rows" in page
    assert len(page.encode()) < 1_000_000


def test_the_verdict_imports_no_templates_and_the_page_no_pandas(gain):
    script = (
        "import sys, cfduck.reporting.verdict; print('jinja2' in sys.modules);"
        "cfduck.report(sys.argv[1], 'page.html'); print('pandas' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, gain], text=True) == "False\nFalse\n"


@given(st.lists(st.floats(-1e30, 1e30).map(lambda value: round(value, 12)) | st.none(), max_size=5), st.booleans())
def test_an_axis_holds_its_values_between_a_few_ticks(values, zero):
    scale = scales.linear([{"x": value} for value in values], "x", zero=zero)
    assert 2 <= len(scale.ticks) <= 7
    assert all(0 <= float(scale.at(value).removesuffix("%")) <= 100 for value in values if value is not None)
