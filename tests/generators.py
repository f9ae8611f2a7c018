"""Seeded logs whose structure is known. Each is a list of events, with times in days."""

import math
import random
from datetime import datetime, timedelta

import pandas as pd
from reference_events import Event

START = datetime(2026, 1, 1)


def frame(events, **more):
    """Events as a log, with the columns that they fill."""
    log = pd.DataFrame(events, columns=Event._fields).dropna(axis="columns", how="all")
    if "time" in log:
        log["time"] = [moment(days) for days in log.time]
    if (log["count"] == 1).all():
        del log["count"]
    return log.rename(columns={"order": "order_id", "value": "revenue"}).assign(**more)


def moment(days):
    return None if days is None else START + timedelta(seconds=round(days * 86400))


def shop(seed, appeal, *, users=300, items=60, days=180, visits=6, basket=3):
    """Each user makes up to `visits` orders at random times, and draws items by appeal(user, item, time)."""
    rng, events = random.Random(seed), []
    for user in range(1, users + 1):
        for _ in range(rng.randint(1, visits)):
            # A 64th of a day is exact both in seconds and in binary.
            time = rng.randrange(days * 64) / 64
            chosen = rng.choices(range(items), [appeal(user, item, time) for item in range(items)], k=basket)
            events += [Event(user, 100 + item, time) for item in dict.fromkeys(chosen[: rng.randint(1, basket)])]
    return events


def structureless(seed, **size):
    """Some items are more popular than others, for everybody and at all times."""
    return shop(seed, lambda user, item, time: 1 / (item + 3), **size)


def fashion_only(seed, *, items=60, days=180, **size):
    """Each item's appeal rises and fades, and is the same for everybody."""
    rng = random.Random(f"fashion {seed}")
    seasons = [(rng.uniform(-0.1, 1.1) * days, rng.uniform(0.05, 0.2) * days, rng.random()) for _ in range(items)]

    def appeal(user, item, time):
        peak, width, height = seasons[item]
        return height * math.exp(-(((time - peak) / width) ** 2)) + 1e-4

    return shop(seed, appeal, items=items, days=days, **size)


def planted_taste(seed, *, tastes=6, pull=20, **size):
    """Each user has one of a few tastes, whose items appeal `pull` times as much."""
    return shop(seed, lambda user, item, time: (pull if (user - item) % tastes == 0 else 1) / (item + 30), **size)
