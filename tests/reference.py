"""A brute-force recommender, written from docs/methods.md with dense loops. It shares no code with cfduck.

Histories are {user: {item: strength}}; a strength of 0 is seen but not liked. Times are in days. Similarities and
votes are rounded to the documented fixed points, since that decides which of them tie.
"""

import math
from collections import Counter
from dataclasses import dataclass, field
from functools import cache

UNIT = 2**30
OWN_UNIT = 2**20
RECENT_UNIT = 2**40
SIMILARITIES = {
    "cosine": {},
    "rare": {"gamma": 0.7, "delta": 0.15},
    "focused": {"beta": 0.7, "gamma": 0.35, "delta": 0.1},
    "walk": {"alpha": 0.65, "beta": 0.35, "gamma": 0.7},
    "sequence": {"alpha": 0.4, "beta": 0.1},
    "confidence": {"alpha": 1, "beta": 0},
    "overlap": {"alpha": 0, "beta": 0},
    "jaccard": {"jaccard": True},
}
SOURCES = ("again", "neighbours", "rules", "fallback")


def by_id(name):
    """Whole numbers by value, then the rest as text."""
    return (0, int(name), "") if str(name).isdigit() else (1, 0, name)


def nearest_whole(number):
    return math.floor(number + 0.5)


@dataclass
class Recommender:
    histories: dict
    catalogue: list
    alpha: float = 0.5
    beta: float = 0.5
    gamma: float = 0.0
    delta: float = 0.0
    shrinkage: float = 0.0
    jaccard: bool = False
    min_overlap: int = 1
    vote: str = "similarity"
    user_share: float = 0.5
    approvals: dict = field(default_factory=dict)
    categories: dict | None = None
    catalogue_order: bool = False
    extend_below: int = 0
    # {(user, item): the time or position of each of its orders}
    orders: dict = field(default_factory=dict)
    # The end of a log with times, and the users whose lists are made at an earlier moment.
    now: float | None = None
    asked_at: dict = field(default_factory=dict)
    # The half-life of the recent list, if that is the fallback.
    fallback: float | None = None
    repeats: bool = False
    # With a window, items are compared by what comes next.
    window: int | None = None
    gap_power: float = 0.5
    # {side: {entity: {feature: centred rating}}}, compared in place of the strengths.
    centred: dict | None = None

    def __post_init__(self):
        users = sorted(self.histories, key=by_id)
        self.liked = {user: {item: v for item, v in self.histories[user].items() if v} for user in users}
        self.popularity = Counter(item for history in self.liked.values() for item in history)
        by_popularity = sorted(self.catalogue, key=lambda item: (-self.popularity[item], by_id(item)))
        self.order = list(self.catalogue) if self.catalogue_order else by_popularity
        of_items = {item: {u: own[item] for u, own in self.liked.items() if item in own} for item in self.order}
        self.vectors = {"user": self.liked, "item": of_items}
        for side, vectors in (self.centred or {}).items():
            self.vectors[side] = {entity: vectors.get(entity, {}) for entity in self.vectors[side]}
        self.holders, self.sizes, self.units = {}, {}, {}
        for side, vectors in self.vectors.items():
            self.holders[side] = Counter(feature for vector in vectors.values() for feature in vector)
            self.sizes[side] = {entity: sum(v**2 for v in vector.values()) for entity, vector in vectors.items()}
            self.units[side] = self._unit(side)
        self._nearest, self.recent = cache(self._nearest), cache(self.recent)

    def neighbours(self, side, entity, k):
        """(neighbour, similarity, common), nearest first."""
        return [(b, points / self.units[side], n) for b, points, n in self._nearest(side, entity)[:k]]

    def recent(self, half_life, moment=None):
        """{item: recent(item)}, at the end of the log or from what was last chosen before a moment."""
        found = Counter()
        for user, history in self.liked.items():
            for item in history:
                last = max(self.orders[user, item])
                if moment is None or last < moment:
                    age = max(0, (self.now if moment is None else moment) - last)
                    found[item] += round(0.5 ** (age / half_life) * RECENT_UNIT) / RECENT_UNIT
        return found

    def with_visitor(self, user, history, seen=()):
        """Answer for a history that was not fitted: {item: strength}, earliest first."""
        self.histories = self.histories | {user: dict.fromkeys(seen, 0) | history}
        return user

    def votes(self, user, method, k):
        """[(item, points, own item or None)] and the unit of those points, seen items included."""
        votes = []
        for side in ("user", "item") if method == "hybrid" else (self._side(method),):
            voters = self._users_as_voters(user, k) if side == "user" else self._items_as_voters(user, method, k)
            total = sum(math.ceil(weight * sum(sorted(offers.values()))) for _, weight, offers in voters)
            for own, weight, offers in voters if total else ():
                share = self.user_share if side == "user" else 1 - self.user_share
                scaled = weight * share * UNIT / total if method == "hybrid" else weight
                votes += [(item, math.ceil(scaled * offer), own) for item, offer in offers.items()]
        return votes, UNIT if method == "hybrid" else self.units[self._side(method)]

    def ranking(self, user, method, k=None, repeats=None, trend=None):
        """(item, score, source) for every candidate, best first. For the rival `recent`, `trend` is its half-life."""
        repeats = self.repeats if repeats is None else repeats
        history, moment = self.histories.get(user, {}), self.asked_at.get(user)
        candidates = [item for item in self.order if item not in history or (repeats and history[item])]
        own = [item for item in candidates if item in history and self.repeats and user in self.liked]
        scored = {}
        if method == "again":
            scored = {item: (len(self.orders[user, item]), "again") for item in own}
        elif k:
            scored = self._scored(user, method, k, [item for item in candidates if item not in own], trend)
            scored |= {item: (self._habit(user, item, trend), "again") for item in own}
        ranked = [(item, *scored[item]) for item in candidates if item in scored]
        ranked.sort(key=lambda row: (SOURCES.index(row[2]), -row[1]))
        half_life = {"recent": trend, "fallback": None}.get(method, self.fallback)
        merit = self.popularity if method == "popular" else self.recent(half_life, moment) if half_life else Counter()
        rest = sorted((item for item in candidates if item not in scored), key=lambda item: -merit[item])
        return ranked + [(item, 0, "fallback") for item in rest]

    def reason(self, user, item, source, method, k):
        if source in ("again", "fallback"):
            return item if source == "again" else None
        if votes := [(p, own) for voted, p, own in self.votes(user, method, k)[0] if voted == item and own is not None]:
            return min(votes, key=lambda vote: (-vote[0], self.order.index(vote[1])))[1]
        stored = self.neighbours("item", item, min(k, 100) if method == "user" else k)
        return next((other for other, _, common in stored if common >= 3 and self.histories[user].get(other)), None)

    def _scored(self, user, method, k, candidates, trend):
        votes, unit = self.votes(user, method, k)
        points, ruled = Counter(), Counter()
        for item, vote, _ in votes:
            if item in candidates:
                points[item] += vote
        points = +points
        for antecedent in points if len(points) < self.extend_below else ():
            for item, _, common in self._nearest("item", antecedent)[:k]:
                if item in candidates and item not in points:
                    ruled[item] += math.ceil(common / max(1, self.popularity[antecedent]) * UNIT)

        def trended(item, score):
            recent = self.recent(trend, self.asked_at.get(user))[item] if trend else None
            return math.ceil(score * ((recent + 0.1) / (self.popularity[item] + 1))) if trend else score

        scored = {item: (trended(item, score) / unit, "neighbours") for item, score in points.items()}
        return scored | {item: (trended(item, score) / UNIT, "rules") for item, score in ruled.items()}

    def _habit(self, user, item, trend):
        ages = [0 if self.now is None else max(0, self.now - time) for time in self.orders[user, item]]
        points = math.ceil(math.fsum(0.5 ** (age / 100) for age in ages) * OWN_UNIT)
        demand = (self.recent(trend, self.asked_at.get(user))[item] + 0.1) ** 0.35 if trend else 1
        return math.ceil(points * demand) / OWN_UNIT

    def _users_as_voters(self, user, k):
        """(None, weight, {item: what it is offered}) for each neighbour."""
        return [
            (None, self._voice("user", points), {i: self._say(other, i) * self._discount(i) for i in self.liked[other]})
            for other, points, _ in self._nearest("user", user)[:k]
        ]

    def _items_as_voters(self, user, method, k):
        liked = [item for item, strength in self.histories.get(user, {}).items() if strength]
        weights = {own: self._say(user, own) for own in liked}
        if method == "next":
            latest = (self.sequence(user) if user in self.liked else liked)[::-1][:20]
            weights = {own: weights[own] / (1 + since) for since, own in enumerate(latest)}
        return [
            (own, weight, {i: self._voice("item", p) * self._discount(i) for i, p, _ in self._nearest("item", own)[:k]})
            for own, weight in weights.items()
            if weight
        ]

    def _side(self, method):
        return "user" if method == "user" else "item"

    def _say(self, user, item):
        if self.vote == "frequency":
            return 1
        return self.histories[user][item] * (self.approvals.get((user, item), 1) if self.vote == "rating" else 1)

    def _voice(self, side, points):
        return self.units[side] if self.vote == "frequency" else points

    def _discount(self, item):
        return max(1, self.popularity[item]) ** -self.delta

    def sequence(self, user):
        return sorted(self.liked[user], key=lambda item: (max(self.orders[user, item]), by_id(item)))

    def _closeness(self, user, a, b):
        """What a user's term in the overlap of a with b is multiplied by, for `next`."""
        sequence = self.sequence(user)
        gap = abs(sequence.index(a) - sequence.index(b))
        first, second = (max(self.orders[user, item]) for item in (a, b))
        direction = 1 if second > first else 0.25 if second < first else 0.625
        return gap**-self.gap_power * direction if gap <= self.window else 0

    def _unit(self, side):
        sizes = [size for size in self.sizes[side].values() if size]
        if self.jaccard or not sizes:
            return UNIT
        if all(value == 1 for vector in self.vectors[side].values() for value in vector.values()):
            bound = max(size ** (1 - self.alpha - self.beta) for size in sizes)
        else:
            bound = max(s ** (0.5 - self.alpha) for s in sizes) * max(s ** (0.5 - self.beta) for s in sizes)
        return next(UNIT / 2**halvings for halvings in range(64) if bound - 1e-9 <= 2**halvings)

    def _nearest(self, side, a):
        """(neighbour, points, common). The sort is stable, and entities are in index order."""
        own, holders, sizes, rows = self.vectors[side].get(a, {}), self.holders[side], self.sizes[side], []
        for b, other in self.vectors[side].items():
            if a == b or (side == "item" and self.categories and self.categories[a] != self.categories[b]):
                continue
            by_order = side == "item" and self.window
            shared = {f: self._closeness(f, a, b) if by_order else 1 for f in own.keys() & other.keys()}
            terms = [
                own[f] * holders[f] ** -self.gamma * UNIT * other[f] * close for f, close in shared.items() if close
            ]
            overlap = sum(map(nearest_whole, terms)) / UNIT
            if len(terms) >= self.min_overlap and overlap > 0:
                union, norms = sizes[a] + sizes[b] - overlap, sizes[a] ** self.alpha * sizes[b] ** self.beta
                points = overlap * self.units[side] / ((union if self.jaccard else norms) + self.shrinkage)
                rows.append((b, max(1, round(points)), len(terms)))
        return sorted(rows, key=lambda row: -row[1])
