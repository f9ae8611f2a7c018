"""The measures and the intervals of docs/evaluation.md, by plain arithmetic."""

import math
from statistics import fmean, stdev


def measure(items, relevant, top):
    """One user's measures. `items` are all their candidates, best first."""
    ranks = sorted(items.index(item) + 1 for item in relevant if item in items)
    hits = [rank for rank in ranks if rank <= top]
    best = min(top, len(relevant)) or 1
    return {
        "hit_rate": int(bool(hits)),
        "precision": len(hits) / top,
        "recall": len(hits) / (len(relevant) or 1),
        "ndcg": sum(1 / math.log2(r + 1) for r in hits) / sum(1 / math.log2(r + 2) for r in range(best)),
        "mrr": 1 / hits[0] if hits else 0,
        "map": sum(nth / rank for nth, rank in enumerate(hits, 1)) / best,
        "mean_rank": fmean(ranks) if ranks else None,
    }


def sweep_row(reference, held_out, method, k, top, trend=None):
    """A row of cf.sweep. `held_out` is {user: the held-out items that the user liked}."""
    per_user, shown, sources = [], set(), []
    for user, relevant in held_out.items():
        ranking = reference.ranking(user, method, k, trend=trend)
        items = [item for item, _, _ in ranking]
        popular = {item for item, _, _ in reference.ranking(user, "popular")[:top]}
        shown |= set(items[:top])
        sources.append([source != "fallback" for _, _, source in ranking[:top]])
        overlap = None if method == "popular" else len(popular & set(items[:top]))
        per_user.append(measure(items, relevant, top) | {"baseline_overlap": overlap})
    row = {name: mean_of(user[name] for user in per_user) for name in per_user[0]}
    return row | {
        "users": len(per_user),
        "items_shown": len(shown),
        "fallback_users": sum(not any(own) for own in sources),
        "neighbourless": sum(not reference.votes(user, method, k)[0] for user in held_out) if k else None,
        "personalised_share": sum(map(sum, sources)) / sum(map(len, sources)),
    }


def mean_of(values):
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def standard_error(values):
    return stdev(values) / math.sqrt(len(values))


def student_t(values, tail):
    """The t that is exceeded with probability `tail`, by walking along the density."""
    freedom, step = values - 1, 0.001
    peak = math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2)) / math.sqrt(freedom * math.pi)
    t, left = 0, 0.5 - tail
    while (area := step * peak * (1 + (t + step / 2) ** 2 / freedom) ** -((freedom + 1) / 2)) < left:
        t, left = t + step, left - area
    return t + step * left / area


def gain(differences, settings=1):
    """The mean, its 95% interval for the best of this many settings, and what that says."""
    middle, users = fmean(differences), len(differences)
    if users < 30:
        return {"gain": middle, "outcome": "too few users"}
    margin = student_t(users, 0.025 / settings) * standard_error(differences)
    low, high = max(-1, middle - margin), min(1, middle + margin)
    outcome = "gain" if low > 0 else "loss" if high < 0 else "no evidence of a gain"
    return {"gain": middle, "gain_low": low, "gain_high": high, "outcome": outcome}
