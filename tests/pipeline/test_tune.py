import pytest
from generators import frame, planted_taste
from reference_protocol import Contender, Period, backtest, draw
from support import frame_of, query, random_pairs, records

import cfduck

EVENTS = planted_taste(8, users=260, items=30)
OPTIONS = {"methods": "item,next", "trend": [0, 14], "trials": 6, "top": 4, "backtest": 1}
(PERIOD,) = backtest(EVENTS, 1)
CHOOSERS = sorted(PERIOD.returning, key=lambda user: draw(20260218, user))[: len(PERIOD.returning) // 2]


@pytest.fixture(scope="module")
def tuned(tmp_path_factory):
    return cfduck.tune(frame(EVENTS), db=tmp_path_factory.mktemp("tuned") / "tuned.duckdb", **OPTIONS)


def test_each_trial_has_its_recall_on_the_choosing_users_and_the_best_is_stored(tuned):
    trials = records(tuned, "trials")
    assert len(trials) == 6 * 2
    ((fallback,),) = query(tuned, "SELECT half_life FROM cf.contenders WHERE contender = 'recent'")
    for trial in trials:
        powers = {name: trial[name] for name in ("alpha", "beta", "gamma", "delta", "shrinkage", "window", "gap_power")}
        period = Period(PERIOD.known, PERIOD.later, PERIOD.start, PERIOD.end, **powers)
        contender = Contender(trial["method"], "cosine", trial["k"], trial["trend"])
        recalls = [period.result(user, contender, fallback)["recall"] for user in CHOOSERS]
        assert trial["validation_recall"] == pytest.approx(sum(recalls) / len(recalls)), trial
    (chosen,) = [trial for trial in trials if trial["chosen"]]
    assert chosen["validation_recall"] == max(trial["validation_recall"] for trial in trials)
    assert query(tuned, "SELECT method, k, trend FROM cf.run") == [(chosen["method"], chosen["k"], chosen["trend"])]


def test_what_the_judged_users_went_on_to_choose_cannot_change_what_tune_chooses(tuned):
    # Items that did not exist, which shift every index too.
    changed = [
        e
        if e.time < PERIOD.start or e.user in CHOOSERS or e.user not in PERIOD.returning
        else e._replace(item=e.item - 90)
        for e in EVENTS
    ]
    db = cfduck.tune(frame(changed), **OPTIONS)
    assert records(db, "trials") == records(tuned, "trials")
    assert query(db, "SELECT recall FROM cf.verdict") == [(0,)] != query(tuned, "SELECT recall FROM cf.verdict")


def test_options_narrow_the_search_and_too_few_users_widen_the_interval():
    log = frame_of(random_pairs(6, users=50, items=30, longest=10))
    db = cfduck.tune(log, trials=5, methods="hybrid", k=[2, 4], gamma=0.25, user_share=0.3)
    assert set(query(db, "SELECT k, gamma, user_share FROM cf.trials")) == {(2, 0.25, 0.3), (4, 0.25, 0.3)}
    assert query(db, "SELECT settings_tried, widened FROM cf.verdict") == [(5, True)]
