"""The reference study's world: subscribers of a utility, in four segments, choosing among 24 services."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from cfduck.load import Loaded, Precedent
from cfduck.load.events import unfilled
from cfduck.load.interactions import describe_events
from cfduck.load.loader import keep_left_out
from cfduck.runtime.scope import Scope
from cfduck.study.streams import MODULUS, advanced, seeded

FIRST_ID = 20001
SEED_STEP = 7919
# Subscribers generated at once: few enough for the arrays to stay in cache.
CHUNK = 32768

# Each service's domain and base share, in index order.
SERVICES = (
    ("billing", 0.90), ("alert", 0.85), ("alert", 0.78), ("billing", 0.62),
    ("meter", 0.55), ("alert", 0.50), ("billing", 0.44), ("subscription", 0.40),
    ("meter", 0.36), ("alert", 0.32), ("billing", 0.28), ("subscription", 0.25),
    ("meter", 0.22), ("technical", 0.19), ("meter", 0.16), ("subscription", 0.14),
    ("technical", 0.12), ("subscription", 0.10), ("meter", 0.09), ("subscription", 0.08),
    ("technical", 0.07), ("billing", 0.06), ("alert", 0.05), ("technical", 0.04),
)  # fmt: skip

# Each domain's appeal to savers, payers, businesses and newcomers.
AFFINITY = {
    "billing": (0.5, 1.9, 0.7, 0.8),
    "meter": (1.7, 0.5, 0.9, 0.7),
    "subscription": (0.6, 0.6, 1.6, 1.8),
    "alert": (1.5, 1.1, 0.7, 1.3),
    "technical": (0.6, 0.3, 1.9, 0.7),
}


def generate(scope: Scope, subscribers: int, seed: int) -> Loaded:
    """Leave in `scope` the tables that loading a log would."""
    chunks = [
        part
        for start in range(0, subscribers, CHUNK)
        for part in _choices(np.arange(start, min(start + CHUNK, subscribers)), seed)
    ]
    columns = dict(zip(("subscriber", "service", "stamp"), np.concatenate(chunks, axis=1), strict=True))
    scope.set(subscribers=subscribers, first_id=FIRST_ID, domains=[domain for domain, _ in SERVICES])
    with scope.child("generator") as generator, generator.given("generated", columns):
        events = scope.new_table("events")
        rows = scope.write(events, generator.sql("demo_events"), is_new=True)
    scope.bind(events=replace(events, constants=tuple(unfilled(["time"]).items())))
    for name in "users", "items", "labels":
        scope.collect(name, f"demo_{name}")
    keep_left_out(scope, {})
    describe_events(scope)
    return Loaded(["the reference study"], {}, rows, rows, precedent=Precedent(parts=1))


def _choices(subscribers: NDArray[np.int64], seed: int) -> list[NDArray[np.int64]]:
    """For each service, three rows: who chose it, its index, and the states that stamp the choices."""
    states = advanced(seeded(seed + SEED_STEP * subscribers))
    segment = states >> 30
    states = advanced(states)
    activity = 0.35 + 1.15 * (states / MODULUS) ** 1.6
    parts = []
    for service, (domain, share) in enumerate(SERVICES):
        # A service takes two to five draws; all five are made, and each subscriber keeps their own last.
        offer = advanced(states)
        choice = advanced(offer)
        stamp = advanced(choice)
        fourth = advanced(stamp)
        offered = offer / MODULUS < min(0.95, share**0.55 * 0.72)
        appeal = np.array(AFFINITY[domain])[segment] * share * activity * 0.55
        chosen = offered & (choice / MODULUS < np.minimum(0.95, appeal))
        states = np.where(offered & ~chosen, choice, fourth)
        states = np.where(chosen & (fourth / MODULUS < 0.32), advanced(fourth), states)
        parts.append(np.stack([subscribers[chosen], np.full(chosen.sum(), service), stamp[chosen]]))
    return parts
