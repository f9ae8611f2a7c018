"""A brute-force recommender, written from the definitions with dense loops. It shares no code with cfduck.

Histories are {user: {item: strength}}; a strength of 0 is seen but not liked. Similarities and votes are
rounded to the documented fixed point, since that decides which of them tie.
"""

import math
from collections import Counter
from dataclasses import dataclass, field
from statistics import mean

UNIT = 2**30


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

    def __post_init__(self):
        liked = {user: {i: v for i, v in history.items() if v} for user, history in self.histories.items()}
        self.popularity = Counter(item for history in liked.values() for item in history)
        by_popularity = sorted(self.catalogue, key=lambda item: (-self.popularity[item], item))
        self.order = list(self.catalogue) if self.catalogue_order else by_popularity
        of_items = {item: {u: liked[u][item] for u in liked if item in liked[u]} for item in self.order}
        self.vectors = {"user": {user: liked[user] for user in sorted(liked)}, "item": of_items}
        self.units = {side: self._unit(vectors) for side, vectors in self.vectors.items()}
        self.all_neighbours = {side: self._neighbours(side) for side in self.vectors}

    def neighbours(self, side, entity, k):
        """(neighbour, similarity, common), nearest first."""
        return [(b, p / self.units[side], n) for b, p, n in self.all_neighbours[side].get(entity, [])[:k]]

    def votes(self, user, method, k):
        """{item: [points]} and the unit of those points, seen items included."""
        if method == "hybrid":
            shares = {"user": self.user_share, "item": 1 - self.user_share}
            mixed = {}
            for side, share in shares.items():
                votes, _ = self.votes(user, side, k)
                total = sum(map(sum, votes.values()))
                for item, points in votes.items():
                    mixed.setdefault(item, []).extend(math.ceil(p * (share * UNIT / total)) for p in points)
            return mixed, UNIT
        votes, unit = {}, self.units[method]
        if method == "user":
            for neighbour, points, _ in self.all_neighbours["user"].get(user, [])[:k]:
                for item in self.vectors["user"][neighbour]:
                    weight = self._say(neighbour, item) * self.popularity[item] ** -self.delta
                    votes.setdefault(item, []).append(math.ceil(self._voice(points, unit) * weight))
        else:
            for own in self.vectors["user"].get(user, {}):
                for item, points, _ in self.all_neighbours["item"][own][:k]:
                    weight = self._voice(points, unit) * self.popularity[item] ** -self.delta
                    votes.setdefault(item, []).append(math.ceil(self._say(user, own) * weight))
        return votes, unit

    def ranking(self, user, method, k=None, repeats=False):
        """(item, score, source) for every candidate, best first."""
        seen = {item for item, strength in self.histories.get(user, {}).items() if not (repeats and strength)}
        candidates = [item for item in self.order if item not in seen]
        if method == "popular":
            candidates.sort(key=lambda item: -self.popularity[item])
        votes, unit = self.votes(user, method, k) if k else ({}, UNIT)
        scores = {item: sum(votes[item]) / unit for item in candidates if item in votes}
        ruled = Counter()
        for antecedent in scores if len(scores) < self.extend_below else ():
            for item, _, common in self.all_neighbours["item"][antecedent][:k]:
                if item not in scores:
                    ruled[item] += math.ceil(common / self.popularity[antecedent] * UNIT) / UNIT
        ranked = [
            (item, scores[item], "neighbours") if item in scores
            else (item, ruled[item], "rules") if item in ruled
            else (item, 0, "fallback")
            for item in candidates
        ]  # fmt: skip
        return sorted(ranked, key=lambda row: (row[2] != "neighbours", -row[1]))

    def measures(self, held_out, method, k, top):
        """The sweep's row. `held_out` is {user: the held-out items that the user liked}."""
        per_user, shown, places = [], set(), Counter()
        for user, relevant in held_out.items():
            ranking = self.ranking(user, method, k)
            items = [item for item, _, _ in ranking]
            ranks = sorted(items.index(item) + 1 for item in relevant)
            hits = [rank for rank in ranks if rank <= top]
            best = min(top, len(relevant)) or 1
            popular = [item for item, _, _ in self.ranking(user, "popular")[:top]]
            sources = [source for _, _, source in ranking[:top]]
            shown |= set(items[:top])
            places.update(source != "fallback" for source in sources)
            per_user.append({
                "hit_rate": bool(hits),
                "precision": len(hits) / top,
                "recall": len(hits) / (len(relevant) or 1),
                "ndcg": sum(1 / math.log2(r + 1) for r in hits) / sum(1 / math.log2(r + 2) for r in range(best)),
                "mrr": 1 / hits[0] if hits else 0,
                "map": sum(nth / rank for nth, rank in enumerate(hits, 1)) / best,
                "mean_rank": mean(ranks) if ranks else None,
                "baseline_overlap": len(set(popular) & set(items[:top])),
                "fallback": set(sources) <= {"fallback"},
                "neighbourless": not k or not self.votes(user, method, k)[0],
            })  # fmt: skip
        row = {}
        for name in per_user[0]:
            values = [user[name] for user in per_user if user[name] is not None]
            row[name] = mean(values) if values else None
        row["fallback_users"] = round(row.pop("fallback") * len(per_user))
        row["neighbourless"] = round(row["neighbourless"] * len(per_user)) if k else None
        if method == "popular":
            row["baseline_overlap"] = None
        share = places[True] / places.total()
        return row | {"users": len(per_user), "items_shown": len(shown), "personalised_share": share}

    def _say(self, user, item):
        if self.vote == "frequency":
            return 1
        return self.histories[user][item] * (self.approvals[user, item] if self.vote == "rating" else 1)

    def _voice(self, points, unit):
        return unit if self.vote == "frequency" else points

    def _unit(self, vectors):
        sizes = [sum(value**2 for value in vector.values()) for vector in vectors.values() if vector]
        if self.jaccard or not sizes:
            return UNIT
        if all(value == 1 for vector in vectors.values() for value in vector.values()):
            bound = max(size ** (1 - self.alpha - self.beta) for size in sizes)
        else:
            bound = max(s ** (0.5 - self.alpha) for s in sizes) * max(s ** (0.5 - self.beta) for s in sizes)
        return next(UNIT / 2**halvings for halvings in range(64) if bound - 1e-9 <= 2**halvings)

    def _neighbours(self, side):
        vectors = self.vectors[side]
        holders = Counter(feature for vector in vectors.values() for feature in vector)
        found = {}
        for a, own in vectors.items():
            rows = []
            for b, other in vectors.items():
                shared = own.keys() & other.keys()
                apart = side == "item" and self.categories and self.categories[a] != self.categories[b]
                if a == b or len(shared) < self.min_overlap or apart:
                    continue
                terms = [own[f] * holders[f] ** -self.gamma * UNIT * other[f] for f in shared]
                overlap = sum(math.floor(term + 0.5) for term in terms) / UNIT
                size_a, size_b = (sum(value**2 for value in vector.values()) for vector in (own, other))
                union, norms = size_a + size_b - overlap, size_a**self.alpha * size_b**self.beta
                points = overlap * self.units[side] / ((union if self.jaccard else norms) + self.shrinkage)
                rows.append((b, max(1, round(points)), len(shared)))
            found[a] = sorted(rows, key=lambda row, a=a: (-row[1], not self._twins(side, a, row[0])))
        return found

    def _twins(self, side, a, b):
        if side == "item" or self.histories[a] != self.histories[b]:
            return False
        return all(self.approvals.get((a, item)) == self.approvals.get((b, item)) for item in self.histories[a])
