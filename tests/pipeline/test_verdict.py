"""The verdict claims a gain where there is one, and only there."""

import pytest
from generators import fashion_only, frame, planted_taste, structureless
from support import log_of, query, records

import cfduck

# One family of each method keeps it quick. The benchmarks try the default grid, on a hundred logs of each kind.
GRID = {"similarity": "rare", "k": 30, "trend": [0, 14]}


def verdict_of(db):
    (verdict,) = records(db, "verdict")
    return verdict


@pytest.mark.parametrize("seed", range(3))
def test_fashion_alone_is_no_win_although_it_beats_all_time_bestsellers(seed):
    db = cfduck.run(frame(fashion_only(seed)), **GRID)
    verdict = verdict_of(db)
    assert (verdict["baseline"], verdict["beats_baseline"]) == ("recent", False)
    assert verdict["users"] > 100
    assert query(db, "SELECT outcome FROM cf.contenders WHERE contender = 'popular'") == [("gain",)]


@pytest.mark.parametrize(("seed", "flags"), [(0, {}), (1, {"time": "none", "trend": 0}), (2, {"last": 1})], ids=str)
def test_a_log_with_no_structure_is_no_win(seed, flags):
    verdict = verdict_of(cfduck.run(frame(structureless(seed)), **GRID | flags))
    assert verdict["users"] > 100
    assert not verdict["beats_baseline"]


@pytest.mark.parametrize(("seed", "grid"), [(0, {}), (1, GRID), (2, GRID)], ids=str)
def test_planted_taste_is_found_and_its_method_is_stored(seed, grid):
    db = cfduck.run(frame(planted_taste(seed)), **grid)
    verdict = verdict_of(db)
    assert (verdict["outcome"], verdict["beats_baseline"], verdict["periods_ahead"]) == ("gain", True, 3)
    assert query(db, "SELECT method FROM cf.run") == [(verdict["method"],)]


def test_a_handful_of_users_is_never_a_win():
    log = log_of(a="AB", b="AB", c="A", d="A", e="Z", f="Z", g="Z").drop(columns="time")
    test = log_of(c="B", d="B").drop(columns="time")
    verdict = verdict_of(cfduck.sweep(log, test=test, methods="item", k=5, top=1))
    assert (verdict["gain"], verdict["outcome"], verdict["beats_baseline"]) == (1, "too few users", False)
