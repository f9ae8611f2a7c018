"""Runs a peer's own kind of model from file to stored lists: searches.py MODEL LOG LISTS [CUT]

With CUT, every setting is fitted on the rows up to 28 days before it, and scored on the new items of those days. The
best is then fitted on all rows. Without CUT, ALS is fitted once, with 128 factors.
Prints {"finished": when the lists were written, "setting": the one used} as JSON.
"""

import json
import sys
import time
from datetime import timedelta

import numpy as np
import pandas as pd

TOP = 10
HORIZON = timedelta(days=28)
PAIR = ["user_id", "item_id"]
SETTINGS = {
    "als": [
        {"factors": 32, "regularization": 10, "alpha": 3},
        {"factors": 64, "regularization": 30, "alpha": 3},
        {"factors": 64, "regularization": 100, "alpha": 10},
    ],
    "ease": [{"regularization": weight} for weight in (100, 300, 1000)],
    "popular": [{"days": days} for days in (3, 7, 14, 30, 90, 365)],
}
ONE_ALS = {"factors": 128, "regularization": 10, "alpha": 20}


def als(log, users, **setting):
    from implicit.als import AlternatingLeastSquares
    from scipy import sparse
    from threadpoolctl import threadpool_limits

    pairs = log.drop_duplicates(PAIR)
    (rows, user_ids), (columns, item_ids) = (pd.factorize(pairs[name], sort=True) for name in PAIR)
    seen = sparse.csr_matrix((np.ones(len(pairs), np.float32), (rows, columns)))
    # As implicit advises: it runs its own threads.
    with threadpool_limits(1, "blas"):
        model = AlternatingLeastSquares(random_state=0, **setting)
        model.fit(seen, show_progress=False)
    asked = user_ids.get_indexer(users)
    items, _ = model.recommend(asked, seen[asked], N=TOP)
    ranks = np.tile(np.arange(1, TOP + 1), len(users))
    return pd.DataFrame({"user_id": np.repeat(users, TOP), "item_id": item_ids[items.ravel()], "rank": ranks})


def ease(log, users, **setting):
    from rectools.models import EASEModel

    return _rectools(EASEModel(**setting), log, users)


def popular(log, users, days):
    from rectools.models import PopularModel

    return _rectools(PopularModel(period=timedelta(days=days)), log, users)


def _rectools(model, log, users):
    from rectools.dataset import Dataset

    pairs = log.sort_values("time").drop_duplicates(PAIR, keep="last")
    dataset = Dataset.construct(pairs.rename(columns={"time": "datetime"}).assign(weight=1))
    return model.fit(dataset).recommend(users, dataset, k=TOP, filter_viewed=True)


def search(model, settings, log, cut):
    is_earlier = log.time < cut - HORIZON
    earlier = log[is_earlier]
    firsts = pd.concat([earlier, log[~is_earlier]]).drop_duplicates(PAIR)
    wanted = firsts[(firsts.time >= cut - HORIZON) & firsts.user_id.isin(earlier.user_id)][PAIR]

    def recall(setting):
        found = wanted.merge(model(earlier, wanted.user_id.unique(), **setting), how="left", on=PAIR)
        return found["rank"].notna().groupby(found.user_id).mean().mean()

    return max(settings, key=recall)


if __name__ == "__main__":
    name, source, lists, *cut = sys.argv[1:]
    model, log = globals()[name], pd.read_parquet(source)
    setting = search(model, SETTINGS[name], log, pd.Timestamp(*cut)) if cut else ONE_ALS
    model(log, log.user_id.unique(), **setting).to_parquet(lists)
    described = ", ".join(f"{key} {value}" for key, value in setting.items())
    print(json.dumps({"finished": time.time(), "setting": described}))
