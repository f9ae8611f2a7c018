"""Every table of an evaluation agrees with the brute-force protocol."""

import math
import random
from itertools import product
from typing import Any, NamedTuple

import pandas as pd
import pytest
from generators import fashion_only, frame, moment, planted_taste, structureless
from reference_events import grouped, recommender
from reference_protocol import Contender, Evaluation, Period, backtest, latest
from support import assert_same_lists, events_of, frame_of, query, random_pairs, records

import cfduck
from cfduck.steps import choose, race

ROUND_ENDS = 30, 40
MOST_CHOOSERS = 60
GRID = {"methods": ["user", "item", "next"], "similarity": ["cosine"], "k": [2, 20], "trend": [0, 14]}
ONE_FAMILY = {"methods": ["item"], "similarity": ["walk"], "k": [3, 30, 100], "trend": [0]}


def in_detail(events, **columns):
    """Give each event a seeded value of these columns, the same for a whole pair."""
    return [
        event._replace(**{name: random.Random(f"{name}{event[:2]}").choice(of) for name, of in columns.items()})
        for event in events
    ]


class Case(NamedTuple):
    command: str
    events: list
    grid: dict
    # The reference's split, with the flags that ask cfduck for it.
    split: Any = backtest
    flags: dict = {}  # noqa: RUF012
    options: dict = {}  # noqa: RUF012


def cut_at(day):
    return lambda events, **options: [
        Period([e for e in events if e.time < day], [e for e in events if e.time >= day], day, **options)
    ]


TASTE = planted_taste(1, users=330, items=30, tastes=5)
FEW = planted_taste(2, users=70, items=24, tastes=3)
CASES = {
    "a backtest, with revenue": Case("run", in_detail(TASTE, value=[0.99, 5, 120.5]), GRID),
    "repeats and counts": Case(
        "run",
        in_detail(TASTE, count=[1, 1, 9]),
        ONE_FAMILY | {"trend": [7]},
        lambda events, **options: backtest(events, 2, 35, **options),
        {"backtest": 2, "horizon": 35},
        {"repeats": True},
    ),
    "fashion, where a rival wins": Case("run", fashion_only(1, users=260, items=30), ONE_FAMILY),
    "a short log": Case(
        "run",
        structureless(1, users=200, items=20, days=52),
        ONE_FAMILY,
        lambda events, **options: backtest(events, 3, 10, **options),
    ),
    "too few return, so the latest are held out": Case("run", FEW[: len(FEW) * 2 // 3], GRID, latest),
    "a cut, with cold users": Case("run", TASTE, ONE_FAMILY, cut_at(120), {"cut": moment(120)}),
    "a sweep by periods": Case("sweep", TASTE[:1500], GRID | {"k": [3]}, options={"repeats": True}),
    "a sweep at each user's own moment, with dislikes": Case(
        "sweep",
        in_detail(fashion_only(3, users=70, items=24), rating=[1, 4, 5, 5]),
        GRID | {"methods": ["hybrid", "next"], "k": [3]},
        lambda events, **options: latest(events, 2, **options),
        {"last": 2},
    ),
}


def settings_of(grid, events):
    counts = ["ignore", "log"] if any(event.count != 1 for event in events) else [None]
    axes = product(grid["methods"], grid["similarity"], counts, grid["k"], grid["trend"])
    return [Contender(method, similarity, k, trend or None, how) for method, similarity, how, k, trend in axes]


def segment_of(user):
    return "north" if user % 3 else "south"


@pytest.fixture(scope="module", params=CASES)
def both(request, tmp_path_factory):
    """The database, what the reference makes of the same log, and the case."""
    case = CASES[request.param]
    log = frame(case.events, region=[segment_of(event.user) for event in case.events])
    with pytest.MonkeyPatch.context() as patch:
        # So that a log which brute force can handle is raced.
        patch.setattr(race, "ROUND_ENDS", ROUND_ENDS)
        patch.setattr(choose, "MOST_CHOOSERS", MOST_CHOOSERS)
        path = tmp_path_factory.mktemp("protocol") / "log.duckdb"
        db = getattr(cfduck, case.command)(
            log, db=path, top=4, segment="region", **case.grid, **case.flags, **case.options
        )
    periods, settings = case.split(case.events, **case.options), settings_of(case.grid, case.events)
    exact = case.command == "sweep"
    return db, Evaluation(periods, settings, exact=exact, round_ends=ROUND_ENDS, most=MOST_CHOOSERS), case


def assert_row(row, expected, case=None):
    """The row has each expected figure that it has a column for. A log with no revenue gives none."""
    has_value = case and case.events[0].value is not None
    expected = {
        name: None if "value" in name and not has_value else one for name, one in expected.items() if name in row
    }
    # The t of an interval comes from a series in cfduck, and from the density in the reference.
    loose = {
        name: pytest.approx(one, abs=1e-5 if "_low" in name or "_high" in name else 1e-8)
        for name, one in expected.items()
    }
    assert {name: row[name] for name in expected} == loose, row


def contender_of(row):
    return Contender(*(row[name] for name in Contender._fields))


def test_the_sweep(both):
    db, expected, case = both
    rows, expected_rows = {contender_of(row): row for row in records(db, "sweep")}, expected.sweep()
    assert rows.keys() == expected_rows.keys()
    for contender, row in rows.items():
        assert_row(row, expected_rows[contender] | ({} if case.command == "sweep" else {"mean_rank": None}))


def test_the_verdict(both):
    db, expected, case = both
    repeated = [one for period in expected.periods for one in period.repeated]
    ahead = [
        expected.in_period(period, expected.chosen)["recall"]
        > expected.in_period(period, expected.strongest)["recall"] + 1e-9
        for period in expected.periods
        if period.end
    ]
    shown = {
        item
        for user in expected.judged
        for r in expected.results[expected.chosen, user].values()
        for item in r["shown"]
    }
    (row,) = records(db, "verdict")
    facts = {
        "baseline": expected.strongest.method,
        "beats_baseline": expected.comparison()["outcome"] == "gain",
        "periods": len(ahead) or None,
        "periods_ahead": sum(ahead) if ahead else None,
        "settings_tried": len(expected.settings),
        "widened": expected.is_widened and len(expected.settings) > 1,
        "repeat_share": sum(repeated) / len(repeated),
        "items_shown": len(shown),
    }
    assert row.keys() >= facts.keys() | expected.comparison().keys()
    assert_row(row, expected.comparison() | expected.chosen._asdict() | facts, case)


def test_each_contender_over_all_and_in_each_period(both):
    db, expected, case = both
    contenders = {one.method: one for one in (*expected.rivals, expected.chosen)}
    rows = records(db, "contenders")
    assert sorted(row["contender"] for row in rows) == sorted(contenders)
    for row in rows:
        one = contenders[row["contender"]]
        lead = (
            {"kind": "method", "gain": None}
            if one.k
            else {"kind": "rival", "half_life": one.trend} | expected.lead(one)
        )
        assert_row(row, expected.means(one) | lead, case)
    periods = {(moment(period.start), moment(period.end)): period for period in expected.periods}
    rows = records(db, "backtest")
    assert len(rows) == len(periods) * len(contenders)
    for row in rows:
        period = periods[row["period_start"], row["period_end"]]
        assert_row(row, expected.in_period(period, contenders[row["contender"]]), case)


def test_each_judged_user_and_nobody_who_chose(both):
    db, expected, case = both
    results = {
        (user, moment(period.start), one.method): result
        for (one, user), own in expected.results.items()
        for period, result in own.items()
    }
    rows = records(db, "user_results")
    assert len(rows) == len(results)
    for row in rows:
        assert_row(row, results[row["user_id"], row["period_start"], row["contender"]], case)
    also_chose = {row["user_id"] for row in rows} & set(expected.choosers)
    assert also_chose == (set() if expected.is_divided else set(expected.choosers))
    assert query(db, "SELECT choosing_users FROM cf.run") == [(len(expected.choosers),)]
    groups = expected.user_groups({event.user for event in case.events})
    assert {status: tuple(rest) for status, *rest in query(db, "FROM cf.user_groups")} == {
        status: pytest.approx(figures) for status, figures in groups.items()
    }


def test_the_gain_by_history_and_by_segment(both):
    db, expected, case = both

    def band(user):
        length = expected.history_length(user)
        return length and 2 ** math.floor(math.log2(length))

    for table, column, key in ("history_results", "shortest", band), ("segment_results", "segment", segment_of):
        groups, rows = grouped(expected.judged, key), records(db, table)
        assert sorted(row[column] for row in rows) == sorted(groups)
        for row in rows:
            assert_row(row, expected.comparison(groups[row[column]]), case)


def test_what_is_stored(both):
    db, expected, case = both
    if case.command == "sweep":
        assert "recommendations" not in db.tables()
        return
    stored = expected.stored
    assert query(db, "SELECT method, similarity, k FROM cf.run") == [stored[:3]]
    options = case.options | {"method": stored.method, "similarity": stored.similarity, "counts": stored.counts}
    reference = recommender(case.events, fallback=expected.fallback, **options)
    assert_same_lists(db, reference, stored.method, stored.k, stored.trend)


@pytest.mark.parametrize(
    ("seed", "options"),
    [(0, {"catalogue_order": True}), (1, {"alpha": 0.3, "gamma": 0.6, "delta": 0.2}), (2, {"extend_with_rules": True})],
    ids=str,
)
def test_a_sweep_against_a_test_log_with_dislikes_cold_users_and_a_catalogue(seed, options):
    rng = random.Random(seed)
    events = in_detail(events_of(random_pairs(seed, items=16, longest=8)), rating=[1, 4, 5, 5] if seed else [None])
    held = rng.sample(events, len(events) // 3)
    known = [event for event in events if event not in held]
    catalogue = [*{event.item for event in events}, 998, 999]
    rng.shuffle(catalogue)
    grid = {"methods": ["user", "item", "hybrid"], "similarity": ["cosine"], "k": [1, 3, 30], "trend": [0]}
    db = cfduck.sweep(frame(known), test=frame(held), items=pd.DataFrame({"item": catalogue}), top=4, **grid, **options)
    same_as = {"extend_below": 4} if "extend_with_rules" in options else options
    expected = Evaluation([Period(known, held, catalogue=catalogue, **same_as)], settings_of(grid, events), exact=True)
    rows = records(db, "sweep", "setting")
    for row, (contender, figures) in zip(rows, expected.sweep().items(), strict=True):
        assert_row(row, figures | {"method": contender.method, "k": contender.k})
    assert_row(*records(db, "verdict"), expected.comparison())


def test_a_dear_leader_gives_way_to_a_cheaper_setting_that_does_as_well(monkeypatch):
    # Ten tastes of six items. Any K finds the same items, so the smallest is the cheapest of equals.
    rng = random.Random(0)
    log = frame_of([(user, user % 10 * 6 + item) for user in range(200) for item in rng.sample(range(6), 4)])
    options = {"methods": "user,item", "similarity": "cosine", "k": [15, 19], "top": 3}
    monkeypatch.setattr(race, "CHEAP_WORK", 0)
    # 200 users with 3 items have 1,800 pairs of items; 60 items with 10 users have 6,000 pairs of users.
    assert query(cfduck.run(log, **options), "SELECT method, k, recall FROM cf.verdict") == [("item", 15, 1)]


@pytest.mark.parametrize(
    ("behind", "times_cheaper", "is_taken"),
    [(0, 1, True), (0.001, 1, False), (0.003, 2, False), (0.003, 4, True), (0.006, 1000, False), (0, 0.5, False)],
)
def test_half_the_work_is_worth_two_percent_of_recall_within_the_error(behind, times_cheaper, is_taken):
    assert race.is_worth_its_loss({"behind": behind, "error": 0.005}, 0.1, times_cheaper) == is_taken
