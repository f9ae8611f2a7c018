import html
import re
import subprocess
import sys

import duckdb
import pytest
from support import log_of

import cfduck
from cfduck.reporting import SIGNATURE


def page_of(db):
    return cfduck.report(db).read_text(encoding="utf-8")


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", page)).split())


def sections(page):
    return set(re.findall(r'<section id="(\w+)"', page))


def test_the_demo_gives_the_figures_of_the_study(demo_db):
    text = words(page_of(demo_db))
    assert "no evidence of a gain" in text
    assert "for 136 of 167 users the method found nothing" in text
    assert "31 of 167 tested" in text
    assert "577 interactions between 360 users and 24 items" in text
    assert "filled 4.7% of all list places" in text  # 39 of 835


def test_rebuilding_gives_the_same_signed_bytes(demo_db, tmp_path):
    written = demo_db.with_suffix(".html").read_bytes()
    assert cfduck.report(demo_db, tmp_path / "again.html").read_bytes() == written
    assert SIGNATURE in written[:1000]


def test_every_query_shown_runs_in_plain_duckdb(tuned_shop):
    page = page_of(tuned_shop)
    queries = re.findall(r"<code>(--.*?)</code>", page, re.DOTALL)
    assert {"ratings", "trials", "neighbours"} <= sections(page)
    assert len(queries) > len(sections(page))
    with duckdb.connect(tuned_shop, read_only=True) as connection:
        assert all(connection.execute(html.unescape(query)).fetchall() for query in queries)


def test_no_user_and_no_rare_pair_is_shown(tuned_shop):
    page = page_of(tuned_shop)
    assert "customer-" not in page
    assert "private item" not in page
    assert "1 row had to be left out" in words(page)


@pytest.mark.parametrize("user", ["secret", "o'secret", 'a\' "secret" \\'])
def test_a_note_loses_its_user_id(demo_db, altered, user):
    note = f"Skipped; the user {user!r} alone links 9 items.".replace("'", "''")
    page = altered(demo_db, f"UPDATE cf.run SET notes = ['{note}']")
    assert "Skipped; one user alone links 9 items." in page


@pytest.mark.parametrize("users", ["secret", "o'secret,a secret"])
def test_the_command_loses_its_skipped_users(users):
    page = page_of(cfduck.fit(log_of(a="AB", b="AB"), skip_users=users, k=3))
    assert "--skip-users ID,... --k 3" in page
    assert "secret" not in page


def test_sweep_then_fit_then_update(shop, tmp_path):
    db = tmp_path / "steps.duckdb"
    cfduck.sweep(**shop, db=db, k="3", similarity="cosine")
    page = page_of(db)
    assert "No recommendations are stored" in page
    assert not {"sparsity", "neighbours"} & sections(page)

    cfduck.fit(**shop, db=db, k="2")
    page = page_of(db)
    assert "come from another setting (item-based, cosine, K = 2)" in words(page)
    assert "out of date" not in page

    (tmp_path / "more.csv").write_text("user,item,rating,time\ncustomer-1,0,5,2024-02-01\n")
    cfduck.update(db, tmp_path / "more.csv")
    page = page_of(db)
    assert page.index("This evaluation is out of date") < page.index("<h1>")


def test_a_fit_claims_nothing(tmp_path):
    (tmp_path / "one.csv").write_text("user,item\nann,tea\n")
    cfduck.fit(tmp_path / "one.csv", db=tmp_path / "one.duckdb")
    page = page_of(tmp_path / "one.duckdb")
    assert "have not been tested" in page
    assert sections(page) == {"data", "neighbours", "run"}


def test_one_tested_user_is_too_few(tmp_path):
    (tmp_path / "few.csv").write_text("user,item\nann,tea\nann,jam\nbob,tea\n")
    cfduck.sweep(tmp_path / "few.csv", db=tmp_path / "few.duckdb", k="1,2", similarity="cosine")
    assert "With only 1 user to test on" in page_of(tmp_path / "few.duckdb")


def test_a_loss_is_called_one(demo_db, altered):
    change = "outcome = 'loss', gain = -0.1, gain_low = -0.2, gain_high = -0.0004, wins = 3, losses = 20"
    text = words(altered(demo_db, f"UPDATE cf.verdict SET {change}"))
    assert "does worse than" in text
    assert "better for 3 users and worse for 20, more than chance explains" in text
    assert "\N{MINUS SIGN}20.0 to \N{MINUS SIGN}0.04" in text


def test_many_trials_and_settings_stay_under_a_megabyte(tuned_shop, altered):
    page = altered(
        tuned_shop,
        """
        INSERT INTO cf.trials SELECT t.* REPLACE (n AS trial, n * 7919 % 1000 / 1000 AS validation_recall,
            FALSE AS chosen) FROM cf.trials t, range(3, 10001) r(n) WHERE trial = 1;
        INSERT INTO cf.sweep SELECT s.* REPLACE (n AS setting, n AS k, FALSE AS chosen)
            FROM cf.sweep s, range(10, 1000) r(n) WHERE chosen
        """,
    )
    assert "of 10,000 rows" in page
    assert len(page.encode()) < 1_000_000


def test_the_verdict_imports_nothing_that_draws_and_the_page_no_pandas(demo_db):
    script = (
        "import sys, cfduck.reporting.verdict; print({'jinja2', 'leather'} & set(sys.modules));"
        "cfduck.report(sys.argv[1]); print('pandas' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, demo_db], text=True) == "set()\nFalse\n"


def test_ratings_of_any_size_can_be_drawn(tuned_shop, altered):
    assert "Error (RMSE)" in altered(tuned_shop, "UPDATE cf.rating_sweep SET rmse = rmse * 1e30")
