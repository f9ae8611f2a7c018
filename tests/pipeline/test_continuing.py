"""`update` and `rerun` keep trends, what comes next, repeats and the fallback, as the reference has them."""

from generators import frame, planted_taste
from reference_events import recommender
from support import assert_same_model, query, snapshot

import cfduck

EVENTS = sorted(planted_taste(12, users=260, items=30), key=lambda event: event.time)
OLD, NEW = EVENTS[:-200], EVENTS[-200:]
SETTING = {"window": 3, "gap_power": 1, "repeats": True, "half_life": 90}
OPTIONS = {"methods": "next", "k": 20, "trend": 30, "backtest": 1, "horizon": 35} | SETTING
# These record which command brought what.
HOW_IT_CAME = "run", "history", "event_rows"


def test_an_update_refits_what_was_chosen_and_a_rerun_chooses_again():
    db = cfduck.run(frame(OLD), **OPTIONS)
    ((fallback,),) = query(db, "SELECT half_life FROM cf.contenders WHERE contender = 'recent'")
    # So that neither the trend's half-life nor the usual one could pass for it.
    assert fallback not in (14, 30)
    cfduck.update(db, frame(NEW))
    assert_same_model(db, recommender(EVENTS, method="next", fallback=fallback, **SETTING), "next", 20, 30)
    fresh = cfduck.run(frame(EVENTS), db="fresh.duckdb", **OPTIONS)
    assert snapshot(cfduck.rerun(db), HOW_IT_CAME) == snapshot(fresh, HOW_IT_CAME)
