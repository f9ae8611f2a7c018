"""Small logs whose truth is known. The seed draws a log's size, skew, span and habits, as well as its rows."""

import numpy as np
import pandas as pd


def fashion(seed):
    """Items rise and fade. Everybody chooses alike on a given day, and may come on any day."""
    rng = np.random.default_rng([1, seed])
    return _choices(rng, _with_fashions(rng, _steady_appeal(rng)))


def structureless(seed):
    """Everybody chooses alike on every day. Every third log has no times."""
    rng = np.random.default_rng([2, seed])
    log = _choices(rng, _steady_appeal(rng))
    return log if seed % 3 else log.drop(columns="time")


def taste(seed):
    """From 40% to 80% of choices stay in the user's own group of items, of three to eight groups.

    A third of the logs have no times, and a third have fashions too.
    """
    rng = np.random.default_rng([3, seed])
    appeal = _steady_appeal(rng)
    if seed % 3 == 2:
        appeal = _with_fashions(rng, appeal)
    log = _choices(rng, appeal, groups=rng.integers(3, 9), loyalty=rng.uniform(0.4, 0.8))
    return log if seed % 3 else log.drop(columns="time")


def clear_taste(seed):
    """As `taste`, but 80% of choices stay in the user's own group, of six."""
    rng = np.random.default_rng([4, seed])
    appeal = _steady_appeal(rng)
    log = _choices(rng, _with_fashions(rng, appeal) if seed % 3 == 2 else appeal, groups=6, loyalty=0.8)
    return log if seed % 3 else log.drop(columns="time")


def _steady_appeal(rng):
    """Days x items: 150 to 400 days, and 80 to 600 items, from nearly level to steeply skewed."""
    days, items = rng.integers(150, 401), int(_log_uniform(rng, 80, 600))
    return np.tile(rng.permutation(np.arange(1, items + 1) ** -rng.uniform(0.2, 1.1)), (days, 1))


def _with_fashions(rng, appeal):
    """A log's fashions last from days to months, and either swell and ebb or start suddenly. Some items are staples."""
    days, items = appeal.shape
    lives = _log_uniform(rng, 5, 45) * rng.lognormal(0, 0.4, items)
    ages = (np.arange(days)[:, None] - rng.uniform(-0.15 * days, 1.15 * days, items)) / lives
    curves = np.exp(-(ages**2) / 2) if rng.random() < 0.5 else (ages >= 0) * np.exp(-np.abs(ages))
    is_staple = rng.random(items) < rng.uniform(0, 0.2)
    return appeal * (np.where(is_staple, 0.2, curves) + _log_uniform(rng, 1e-4, 2e-2))


def _choices(rng, appeal, groups=1, loyalty=0.0):
    """350 to 450 users of unequal activity make visits of one or several choices, which may be repeats."""
    (days, items), users = appeal.shape, rng.integers(350, 451)
    activity = rng.lognormal(0, rng.uniform(0.2, 0.9), users)
    basket = rng.choice([1, 1, 2, 3])
    visitors = np.repeat(np.arange(users), 1 + rng.poisson(rng.uniform(10, 30) / basket * activity / activity.mean()))
    sizes = rng.geometric(1 / basket, len(visitors))
    user, day = np.repeat(visitors, sizes), np.repeat(rng.uniform(0, days, len(visitors)), sizes)
    is_foreign = rng.integers(groups, size=users)[user, None] != rng.integers(groups, size=items)
    is_loyal = rng.random(len(user)) < loyalty
    shares = np.cumsum(appeal[day.astype(int)] * ~(is_foreign & is_loyal[:, None]), axis=1)
    item = (shares < rng.random((len(user), 1)) * shares[:, -1:]).sum(axis=1)
    time = pd.Timestamp("2025-01-01") + pd.to_timedelta((day * 86400).astype(int), unit="s")
    return pd.DataFrame({"user_id": user, "item_id": item, "time": time})


def _log_uniform(rng, low, high):
    return np.exp(rng.uniform(np.log(low), np.log(high)))
