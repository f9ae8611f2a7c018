"""From a log's events to the reference's inputs, and what follows from events alone. Times are in days."""

import math
from collections import Counter, defaultdict
from itertools import permutations
from typing import Any, NamedTuple

from reference import SIMILARITIES, Recommender, nearest_whole

DAMP = {"ignore": lambda _: 1, "log": lambda weight: math.log2(1 + weight), "sqrt": math.sqrt, "raw": float}


class Event(NamedTuple):
    user: Any
    item: Any
    time: float | None = None
    count: int = 1
    rating: float | None = None
    order: Any = None
    value: float | None = None


def grouped(rows, key):
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return dict(groups)


def is_liked(event):
    """Ratings run from 1 to 5, and a pair has one."""
    return event.rating is None or event.rating >= 3


def recommender(events, catalogue=None, *, method=None, similarity=None, counts=None, half_life=None, **options):
    """The reference fitted on events, under cfduck's own names for the options."""
    has_times = events[0].time is not None
    now = options.pop("now", max(event.time for event in events) if has_times else None)
    histories, orders = defaultdict(dict), {}
    for (user, item), own in grouped(events, lambda event: event[:2]).items():
        strength = DAMP[counts or "ignore"](sum(event.count for event in own))
        strength *= 0.5 ** (max(0, now - max(event.time for event in own)) / half_life) if half_life else 1
        histories[user][item] = is_liked(own[0]) and max(1, nearest_whole(strength * 2**15)) / 2**15
        occasions = grouped(own, lambda event: event.time if event.order is None else event.order).values()
        orders[user, item] = [max(e.time for e in one) for one in occasions] if has_times else [0] * len(own)
    powers = SIMILARITIES[similarity or {"next": "sequence", "hybrid": "rare"}.get(method, "cosine")]
    options = powers | ({"window": 10} if method == "next" else {}) | options
    catalogue = catalogue or list({event.item for event in events})
    return Recommender(dict(histories), catalogue, orders=orders, now=now, **options)


def rules(events, order, kept=100):
    """(antecedent, consequent, common, support, confidence, lift), in orders if there are any, else in users."""
    liked = [event for event in events if is_liked(event)]
    baskets = [{event.item for event in own} for own in grouped(liked, lambda e: (e.user, e.order)).values()]
    having = Counter(item for basket in baskets for item in basket)
    together = Counter(pair for basket in baskets for pair in permutations(basket, 2))
    found = []
    for a in sorted(having):
        for b in sorted((b for b in order if together[a, b]), key=lambda b, a=a: -together[a, b])[:kept]:
            common = together[a, b]
            confidence = common / having[a]
            found.append((a, b, common, common / len(baskets), confidence, confidence / (having[b] / len(baskets))))
    return sorted(found)
