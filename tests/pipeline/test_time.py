"""What happens later, or at a mistyped time, changes no list."""

import duckdb
import pandas as pd
import pytest
from generators import frame, moment, planted_taste
from hypothesis import example, given, settings
from hypothesis import strategies as st
from reference_events import Event, recommender
from reference_protocol import Contender, Evaluation, backtest
from support import assert_same_lists, query

import cfduck

START, END = 40, 60
# As text, these ids would come in another order. Whole days make ties.
EVENTS = [
    Event(event.user, event.item - 97, event.time // 1, rating=(1, 2.5, 4, 4)[(event.user + event.item) % 4])
    for event in planted_taste(5, users=25, items=12, days=END, tastes=2)
]
KNOWN, LATER = [e for e in EVENTS if e.time < START], [e for e in EVENTS if e.time >= START]
USERS = sorted({event.user for event in KNOWN})
# A choice on the last day gives each user a list, and keeps the period in its place.
LAST_CHOICES = [Event(user, 999, END - 1, rating=4) for user in USERS]
# The lists hold every candidate.
# The catalogue's order is the fallback, since the recent list's half-life is a setting that the period chooses.
OPTIONS = {"backtest": 1, "horizon": END - START, "methods": "hybrid,next", "k": 3, "trend": 7, "top": 30}
OPTIONS |= {"repeats": True, "half_life": 30, "counts": "log", "vote": "rating"}
OPTIONS |= {"items": pd.DataFrame({"item": [10, 9]}), "catalogue_order": True}
LISTS = """
    WITH listed AS (
        SELECT lists.setting, evaluated.user_index, unnest(items) AS item, generate_subscripts(items, 1) AS rank
        FROM period1__known__fit__choosers.all_lists AS lists
        JOIN period1__known__fit__choosers.evaluated
            ON lists.profile = evaluated.profile AND evaluated.user_index BETWEEN lists.user_index AND lists.last_twin
    )
    SELECT setting, user_id::VARCHAR, list(item_id::VARCHAR ORDER BY rank)
    FROM listed
    JOIN log.users USING (user_index) JOIN period1__known__fit.ranked_items USING (item) JOIN log.items USING (item_key)
    GROUP BY ALL ORDER BY ALL"""


def lists_of_the_period(later, folder):
    """Of each setting and baseline. An event with a count of -1 is a return."""
    log = frame(KNOWN + later + LAST_CHOICES).astype({"user": str, "item": str})
    cfduck.sweep(log.rename(columns={"count": "quantity"}), db=folder / "log.duckdb", keep_stages=folder, **OPTIONS)
    with duckdb.connect(folder / "stages.duckdb", read_only=True) as stages:
        return stages.execute(LISTS).fetchall()


@pytest.fixture(scope="module")
def lists(tmp_path_factory):
    return lists_of_the_period(LATER, tmp_path_factory.mktemp("unchanged"))


LATER_TIMES = st.sampled_from([START, START + 0.5, 50, END - 1])
ADDED = st.builds(
    Event,
    user=st.sampled_from([*USERS, 0, 500, "guest"]),
    item=st.sampled_from([*range(16), "x", "07", "7.5"]),
    time=LATER_TIMES,
    count=st.sampled_from([1, 5, -1]),
    rating=st.sampled_from([1, 5]),
    order=st.none(),
    value=st.none(),
)


@settings(max_examples=3)
@given(moved=st.lists(st.tuples(st.sampled_from(LATER), LATER_TIMES)), added=st.lists(ADDED, min_size=6))
@example(moved=[], added=[Event("guest", "x", START, rating=5), Event(0, 0, START, rating=1)])
@example(moved=[], added=[event._replace(time=START, count=-1, rating=1) for event in KNOWN])
def test_no_event_from_a_periods_start_on_changes_its_lists(lists, tmp_path_factory, moved, added):
    later = [event._replace(time=time) for event, time in moved] + added
    # Two settings, and popular, fallback, again and seven half-lives of recent.
    assert len(lists) == 12 * len(USERS)
    assert lists_of_the_period(later, tmp_path_factory.mktemp("changed")) == lists


def test_a_stray_time_moves_no_period_and_ages_no_choice():
    events = planted_taste(6, users=300, items=30)
    options = {"methods": "item", "similarity": "walk", "k": 20, "trend": 14, "half_life": 60}
    # The years 2225 and 1926.
    strays = [Event(999, 100, 200 * 365), Event(998, 101, -100 * 365)]
    db = cfduck.run(frame(events + strays), **options)
    expected = Evaluation(backtest(events + strays[1:], top=10, half_life=60), [Contender("item", "walk", 20, 14)])
    periods = "SELECT DISTINCT period_start FROM cf.backtest ORDER BY ALL"
    assert query(db, periods) == [(moment(180 - 28 * back),) for back in (3, 2, 1)]
    recall = pytest.approx(expected.means(expected.chosen)["recall"])
    assert query(db, "SELECT outcome, recall FROM cf.verdict") == [("gain", recall)]
    now = max(event.time for event in events)
    reference = recommender(events + strays, similarity="walk", half_life=60, fallback=expected.fallback, now=now)
    assert_same_lists(db, reference, "item", 20, 14)
