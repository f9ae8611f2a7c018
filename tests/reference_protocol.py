"""The whole of docs/evaluation.md by brute force: split, choose, judge, and the tables that follow."""

import hashlib
import math
from collections import Counter
from functools import cache
from statistics import fmean
from typing import NamedTuple

from reference_events import grouped, is_liked, recommender
from reference_measures import gain, measure, standard_error, sweep_row

HALF_LIVES = 1, 3, 7, 14, 30, 90, 365


class Contender(NamedTuple):
    method: str
    similarity: str | None = None
    k: int | None = None
    trend: float | None = None
    counts: str | None = None


class Period:
    """What is known, and what is to be found. Under a backtest, later items do not exist and new users stand apart."""

    def __init__(self, known, later, start=None, end=None, *, top=4, catalogue=None, **options):
        self.known, self.later, self.start, self.end, self.top, self.options = known, later, start, end, top, options
        self.catalogue = catalogue or list({event.item for event in (known if end else known + later)})
        had, self.seen = {event[:2] for event in known}, Counter(user for user, _ in {event[:2] for event in known})
        self.repeated = [pair in had for pair in {event[:2] for event in later} if self.seen[pair[0]]]
        wanted = grouped([e for e in later if options.get("repeats") or e[:2] not in had], lambda event: event.user)
        self.held_out = {user: grouped(filter(is_liked, own), lambda e: e.item) for user, own in wanted.items()}
        self.new = {user for user in wanted if end and not self.seen[user]}
        self.returning = wanted.keys() - self.new
        self.asked_at = {}
        if known[0].time is not None:
            firsts = {user: min(event.time for event in own) for user, own in wanted.items()}
            self.asked_at = {user: time for user, time in firsts.items() if time <= max(e.time for e in known)}
        self._fitted, self.result = cache(self._fitted), cache(self.result)

    def fitted(self, contender, fallback):
        reference = self._fitted(contender.method == "next", contender.similarity, contender.counts)
        reference.fallback = fallback
        return reference

    def result(self, user, contender, fallback):
        ranking = self.fitted(contender, fallback).ranking(user, contender.method, contender.k, trend=contender.trend)
        items, relevant = [item for item, _, _ in ranking], self.held_out[user]
        found = [item for item in items[: self.top] if item in relevant]
        return measure(items, relevant, self.top) | {
            "hits": len(found),
            "relevant": len(relevant),
            "value": sum(event.value or 0 for item in found for event in relevant[item]),
            "shown": items[: self.top],
            "is_personal": any(source != "fallback" for _, _, source in ranking[: self.top]),
        }

    def _fitted(self, by_order, similarity, counts):
        options = self.options | {"similarity": similarity, "asked_at": self.asked_at}
        options |= {"counts": counts} if counts else {}
        return recommender(self.known, self.catalogue, method="next" if by_order else None, **options)


def backtest(events, periods=3, horizon=28, **options):
    """The periods, latest first."""
    last = math.floor(max(event.time for event in events)) + 1
    found = []
    for end in (last - back * horizon for back in range(periods)):
        start = end - horizon
        known, later = [e for e in events if e.time < start], [e for e in events if start <= e.time < end]
        found.append(Period(known, later, start, end, **options))
    return found


def latest(events, last=1, **options):
    """--last: the one period in which each user's latest choices are held out."""
    known, later = [], []
    for own in grouped(events, lambda event: event.user).values():
        choices = grouped(own, lambda event: event[:3] if options.get("repeats") else event[:2]).values()
        times = sorted(min(event.time for event in choice) for choice in choices)
        boundary = min((time for time in times[-last:] if time > times[0]), default=math.inf)
        for event in own:
            (later if event.time >= boundary else known).append(event)
    return [Period(known, later, **options)]


def draw(seed, user):
    return int.from_bytes(hashlib.md5(f"{seed}\x1f{user}".encode()).digest()[8:], "little")


class Evaluation:
    """`run`, or with `exact` a `sweep`. `settings` are in the order of the grid."""

    def __init__(self, periods, settings, *, exact=False, seed=20260218, round_ends=(300, 1000), most=3000):
        self.periods, self.settings, self.latest = periods, settings, periods[0]
        self.is_divided = not exact and len(self.latest.returning) >= 60
        self.choosers = sorted(self.latest.returning, key=lambda user: draw(seed, user))
        if self.is_divided:
            self.choosers = self.choosers[: min(most, len(self.choosers) // 2)]
        self._choose_rivals()
        self._race([end for end in round_ends if self.is_divided and len(self.latest.returning) // 2 >= 1.5 * end])
        self._judge(set(self.choosers) if self.is_divided else set())

    def recalls(self, contender, users=None):
        return [self.latest.result(user, contender, self.fallback)["recall"] for user in self.choosers[:users]]

    def behind(self, leader, contender, users=None):
        return [a - b for a, b in zip(self.recalls(leader, users), self.recalls(contender, users), strict=True)]

    def sweep(self):
        """{contender: its row of cf.sweep}"""
        rows = {}
        for one in self.baselines + self.settings:
            users = self.reached.get(one, len(self.choosers))
            held_out = {user: self.latest.held_out[user] for user in self.choosers[:users]}
            reference = self.latest.fitted(one, self.fallback)
            rows[one] = sweep_row(reference, held_out, one.method, one.k, self.latest.top, one.trend)
            lead = gain(self.behind(self.chosen, one, users))
            rows[one] |= {name.replace("gain", "behind"): lead[name] for name in lead if name != "outcome"}
            rows[one] |= {"chosen": one == self.chosen}
        return rows

    def means(self, contender, users=None):
        """A row of cf.contenders: each user's mean over their periods, then the mean over users."""
        own = [self.results[contender, user] for user in users or self.judged]
        row = {
            name: fmean(fmean(r[name] for r in one.values()) for one in own) for name in ("recall", "hit_rate", "ndcg")
        }
        return row | {"users": len(own), "value": sum(result["value"] for one in own for result in one.values())}

    def gains(self, rival, users=None):
        return [
            fmean(r["recall"] - self.results[rival, user][period]["recall"] for period, r in own.items())
            for user in users or self.judged
            for own in [self.results[self.chosen, user]]
        ]

    def lead(self, rival, users=None):
        return gain(self.gains(rival, users), len(self.settings) if self.is_widened else 1)

    def comparison(self, users=None):
        """The chosen setting against the strongest rival, as cf.verdict and its breakdowns have it."""
        rival, gains = self.means(self.strongest, users), self.gains(self.strongest, users)
        return (
            self.means(self.chosen, users)
            | {f"baseline_{name}": rival[name] for name in ("recall", "hit_rate", "value")}
            | self.lead(self.strongest, users)
            | {"wins": sum(one > 1e-9 for one in gains), "losses": sum(one < -1e-9 for one in gains)}
            | {"personalised_users": sum(self._is_personal(user) for user in users or self.judged)}
        )

    def in_period(self, period, contender):
        """A row of cf.backtest."""
        own = [self.results[contender, user][period] for user in self.judged if user in period.returning]
        row = {name: fmean(result[name] for result in own) for name in ("recall", "hit_rate", "ndcg")}
        return row | {"users": len(own), "value": sum(result["value"] for result in own)}

    def user_groups(self, users):
        """{status: (users, recall)}"""
        groups = {"judged": [self.means(self.chosen, [user])["recall"] for user in self.judged]}
        groups["choosing"] = [None for user in self.choosers if user not in self.judged]
        placed = {*self.judged, *self.choosers}
        groups["new"] = [
            period.result(user, self.chosen, self.fallback)["recall"]
            for period in self.periods
            for user in period.new - placed
        ]
        groups["inactive" if self.latest.end else "short"] = [None] * (len(users) - sum(map(len, groups.values())))
        return {name: (len(own), None if None in own else fmean(own)) for name, own in groups.items() if own}

    def history_length(self, user):
        return min(period.seen[user] for period in self.results[self.chosen, user])

    def _is_personal(self, user):
        return any(result["is_personal"] for result in self.results[self.chosen, user].values())

    def _merit(self, contender, users=None):
        results = [self.latest.result(user, contender, self.fallback) for user in self.choosers[:users]]
        return tuple(round(fmean(result[name] for result in results), 9) for name in ("recall", "ndcg"))

    def _choose_rivals(self):
        options, self.fallback = self.latest.options, None
        recents = [Contender("recent", trend=days) for days in HALF_LIVES if self.latest.known[0].time is not None]
        again = [Contender("again")] * options.get("repeats", False)
        by_index = [Contender("fallback")] * (options.get("catalogue_order", False) or not recents)
        best = [max(recents, key=self._merit)] if recents else []
        self.fallback = None if by_index else best[0].trend
        self.baselines = [Contender("popular"), *by_index, *recents, *again]
        self.rivals = [Contender("popular"), *again, *by_index * options.get("catalogue_order", False), *best]

    @property
    def is_widened(self):
        return not self.is_divided or self.stored != self.chosen

    def _race(self, round_ends):
        running, self.reached = self.settings, {}
        for users in round_ends:
            leader = max(running, key=lambda one, users=users: self._merit(one, users))
            lags = {one: self.behind(leader, one, users) for one in running}
            self.reached |= {one: users for one, lag in lags.items() if fmean(lag) > 2 * standard_error(lag)}
            running = [one for one in running if one not in self.reached]
            ranked = sorted(running, key=lambda one, users=users: self._merit(one, users), reverse=True)
            for one in running:
                plain = dict.fromkeys(other._replace(trend=None) for other in ranked if other.method == one.method)
                if list(plain).index(one._replace(trend=None)) >= 2:
                    self.reached[one] = users
            running = [one for one in running if one not in self.reached]
        # These logs are far too small for a cheaper setting to be preferred.
        leader = self.chosen = max(running, key=self._merit)
        best_rival = max(self.rivals, key=self._merit)
        self.stored = self.chosen if self._merit(leader)[0] > self._merit(best_rival)[0] else best_rival

    def _judge(self, set_aside):
        self.judged = sorted({user for period in self.periods for user in period.returning} - set_aside)
        self.results = {
            (one, user): {p: p.result(user, one, self.fallback) for p in self.periods if user in p.returning}
            for one in (*self.rivals, self.chosen)
            for user in self.judged
        }
        self.strongest = max(self.rivals, key=lambda one: round(self.means(one)["recall"], 9))
