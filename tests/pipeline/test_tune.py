import random

import pytest
from support import frame_of, query, random_pairs, records

import cfduck

PAIRS = random_pairs(6, users=120, items=30, longest=10)


def test_the_held_out_rows_cannot_change_what_tune_chooses():
    trials = []
    for seed in 1, 2:
        rng = random.Random(seed)
        # New users and new items too, which shift every index.
        test = frame_of([(rng.randrange(700), rng.randrange(80, 220)) for _ in range(200 * seed)])
        db = cfduck.tune(frame_of(PAIRS), test=test, trials=9, db=f"{seed}.duckdb")
        trials.append(records(db, "trials", "trial"))
        (chosen,) = [trial for trial in trials[-1] if trial["chosen"]]
        assert chosen["validation_recall"] == max(trial["validation_recall"] for trial in trials[-1])
        scored = query(db, "SELECT method, k, alpha, gamma FROM cf.sweep WHERE k IS NOT NULL")
        assert scored == [(chosen["method"], chosen["k"], chosen["alpha"], chosen["gamma"])]
    assert trials[0] == trials[1]
    assert len(trials[0]) == 9


def test_nor_can_held_out_ratings_even_of_training_pairs():
    rng = random.Random(0)
    log = frame_of(PAIRS).assign(rating=[rng.randint(1, 5) for _ in PAIRS], time=range(10**9, 10**9 + len(PAIRS)))
    choices = []
    for rating in 1, 5:
        test = frame_of([*PAIRS, *((user, 999) for user, _ in PAIRS)]).assign(rating=rating, time=2 * 10**9)
        db = cfduck.tune(log, test=test, trials=3, k=[2, 9])
        choices.append((records(db, "trials"), query(db, "SELECT method, similarity, k FROM cf.rating_sweep")))
    assert choices[0] == choices[1]
    assert len(choices[0][1]) == 2


def test_options_narrow_the_search():
    db = cfduck.tune(frame_of(PAIRS), trials=5, methods="hybrid", k=[2, 4], gamma=0.25, user_share=0.3)
    assert set(query(db, "SELECT k, gamma, user_share FROM cf.trials")) <= {(2, 0.25, 0.3), (4, 0.25, 0.3)}


def test_a_log_too_thin_for_validation_is_refused():
    with pytest.raises(cfduck.CfduckError, match="Use run in place of tune"):
        cfduck.tune(frame_of([(1, 1), (1, 2), (2, 1)]))
