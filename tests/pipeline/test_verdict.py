import hashlib
import math
import random
from statistics import mean, stdev

import pytest
from reference import Recommender
from support import frame_of, log_of, random_pairs, records

import cfduck
from cfduck.runtime.engine import Engine
from cfduck.runtime.statements import statement


def verdict_of(log, **options):
    (verdict,) = records(cfduck.sweep(log, **options), "verdict")
    return verdict


def popularity_alone(seed):
    """Items drawn by popularity, in an order that says nothing."""
    rng, pairs = random.Random(seed), random_pairs(seed, users=300, items=40, longest=8)
    return frame_of(pairs).assign(time=[1_700_000_000 + rng.randrange(10**7) for _ in pairs])


@pytest.mark.parametrize("quarter", range(4))
def test_logs_with_no_structure_rarely_claim_a_win(quarter):
    seeds = range(25 * quarter, 25 * quarter + 25)
    verdicts = [verdict_of(popularity_alone(seed), similarity="cosine", k=[3, 100], top=5) for seed in seeds]
    assert sum(verdict["beats_baseline"] for verdict in verdicts) <= 1


def test_real_structure_is_a_gain():
    rng = random.Random(0)
    log = frame_of([(user, user % 10 * 6 + item) for user in range(200) for item in rng.sample(range(6), 4)])
    verdict = verdict_of(log, k=20, top=3)
    assert (verdict["outcome"], verdict["beats_baseline"], verdict["recall"]) == ("gain", True, 1)


def test_a_handful_of_users_is_never_a_win():
    log = log_of(a="AB", b="AB", c="A", d="A", e="Z", f="Z", g="Z")
    verdict = verdict_of(log, test=log_of(c="B", d="B"), k=5, top=1)
    assert (verdict["gain"], verdict["outcome"], verdict["beats_baseline"]) == (1, "too few users", False)


def test_each_user_is_measured_under_the_setting_that_the_other_folds_choose():
    pairs = random_pairs(2, users=150, items=20, longest=6)
    db = cfduck.sweep(frame_of(pairs), similarity="cosine", k=[1, 2, 3, 4, 5], top=3, seed=7)
    rows = db.interactions
    histories = {user: dict.fromkeys(own.item_id, 1) for user, own in rows[rows.split == "train"].groupby("user_id")}
    reference = Recommender(histories, sorted(set(rows.item_id)))
    held = {row.user_id: [row.item_id] for row in rows[rows.split == "test"].itertuples()}
    drawn = {user: int.from_bytes(hashlib.md5(f"7\x1f{user}".encode()).digest()[8:], "little") for user in held}
    results = [
        {user: reference.measures({user: items}, method, k, 3) for user, items in held.items()}
        for method, k in [("popular", None), *((side, k) for side in ("user", "item") for k in range(1, 6))]
    ]

    def gain(user, deal):
        others = [other for other in held if (drawn[other] // 5**deal - drawn[user] // 5**deal) % 5]

        def elsewhere(result):
            return [round(sum(result[other][name] for other in others), 6) for name in ("recall", "ndcg")]

        return max(results[1:], key=elsewhere)[user]["recall"] - results[0][user]["recall"]

    gains = [mean(gain(user, deal) for deal in range(10)) for user in held]
    (verdict,) = records(db, "verdict")
    assert verdict["gain"] == pytest.approx(mean(gains))
    # Student's t is 1.98 for 100 to 140 users.
    assert verdict["gain_high"] - verdict["gain"] == pytest.approx(
        1.98 * stdev(gains) / math.sqrt(len(gains)), rel=0.003
    )


@pytest.mark.parametrize(("n", "t"), [(4, 3.182), (11, 2.228), (31, 2.042), (1001, 1.962)])
def test_the_interval_uses_the_published_t(n, t):
    engine = Engine.connect()
    engine.execute(statement("evaluate/margin"))
    # One value of 1 among zeros has a standard error of 1 / n.
    (row,) = engine.execute("SELECT margin($n, pow(2, 30), pow(2, 60)) AS margin", n=n)
    assert row["margin"] * n == pytest.approx(t, rel=0.002)
