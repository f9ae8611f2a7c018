"""`run` and `tune` with no method flags on public data: the wait, and cfduck's own verdict."""

import datasets
from bench import RELEASE, stored
from measure import show

VERDICT = """
    SELECT format(
        'recall {:.4f}, NDCG {:.4f}, on {:,} users; {} against {}, which has {:.4f}',
        recall, ndcg, users, outcome, baseline, baseline_recall
    ) FROM cf.verdict"""
SETTING = "SELECT concat_ws(' ', method, similarity, 'K = ' || k, 'trend ' || trend::INTEGER) FROM cf.run"


def words(bench, command, data):
    """Gowalla has a published split and list length. The other logs get no flag."""
    if data != "gowalla":
        return command, datasets.log(bench, data)
    train, test = datasets.published_split(bench, data)
    return command, train, "--test", test, "--top", 20


def title(command, data):
    return f"{data}: `{command}`"


def setting(db):
    return stored(db, SETTING)[0]


def judged(bench, command, data):
    work, given = title(command, data), words(bench, command, data)
    own = bench.cfduck(work, *given)
    show(work, own, check=f"{stored(own.db, VERDICT)[0]}; stored {setting(own.db)}")
    if released := bench.released(work, *given):
        recall, ndcg, split = stored(released.db, "SELECT recall, ndcg, split FROM cf.verdict, cf.run")
        share = f"{own.seconds / released.seconds:.0%} of its time"
        show(work, own, RELEASE, released, f"{share}; it has recall {recall:.4f}, NDCG {ndcg:.4f} holding out {split}")
