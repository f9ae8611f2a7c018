"""Runs one peer from file to result: peers.py PEER SIDE KS TRAIN TEST [fit]

Prints {"finished": when the result was ready, "figure": its accuracy} as JSON. The figure is recall@20 at the
largest K; with `fit`, the mean similarity of the neighbours, which no tie can change; for Surprise, the RMSE.
A peer refits for each K, as its interface leads users to.
"""

import json
import os
import sys
import time

import numpy as np
import pandas as pd

TOP = 20


def matrices(train, test):
    from scipy import sparse

    frames = [pd.read_parquet(file).iloc[:, :2] for file in (train, test)]
    both = pd.concat(frames)
    (users, _), (items, _) = (pd.factorize(both[column], sort=True) for column in both)
    shape, cut = (users.max() + 1, items.max() + 1), len(frames[0])
    # similaripy fails on a matrix that ends in an empty row, as an item of the test rows alone would give.
    items = (items - items[:cut].max() - 1) % shape[1]
    return [
        sparse.csr_matrix((np.ones(len(users[part]), np.float32), (users[part], items[part])), shape)
        for part in (slice(cut), slice(cut, None))
    ]


def recall(listed, held):
    """Both are sparse users x items."""
    counts = held.getnnz(axis=1)
    hits = np.asarray(held.multiply(listed != 0).sum(axis=1)).ravel()
    return np.mean(hits[counts > 0] / counts[counts > 0])


def similaripy(side, ks, train, test, fit_only):
    import similaripy as sim

    seen, held = matrices(train, test)
    for k in ks:
        near = sim.cosine(seen if side == "user" else seen.T.tocsr(), k=k + 1, verbose=False, format_output="csr")
        near.data[near.indices == np.repeat(np.arange(near.shape[0], dtype=np.int32), np.diff(near.indptr))] = 0
        if fit_only:
            return lambda near=near: near.data.sum(dtype=float) / np.count_nonzero(near.data)
        factors = (near, seen) if side == "user" else (seen, near)
        listed = sim.dot_product(*factors, k=TOP, filter_cols=seen, verbose=False, format_output="csr")
    return lambda: recall(listed, held)


def implicit(side, ks, train, test, fit_only):
    from implicit.nearest_neighbours import CosineRecommender
    from scipy import sparse

    seen, held = matrices(train, test)
    seen, users = seen.astype(float), np.arange(seen.shape[0])
    for k in ks:
        model = CosineRecommender(K=k + 1)
        model.fit(seen, show_progress=False)
        items, scores = model.recommend(users, seen, N=TOP)
    found = (items >= 0) & (scores > 0)
    return lambda: recall(sparse.csr_matrix((scores[found], (found.nonzero()[0], items[found])), seen.shape), held)


def irspack(side, ks, train, test, fit_only):
    import irspack as irs

    seen, held = matrices(train, test)
    threads = os.cpu_count()
    evaluator = irs.Evaluator(held, cutoff=TOP, n_threads=threads)
    model = irs.CosineUserKNNRecommender if side == "user" else irs.CosineKNNRecommender
    for k in ks:
        scores = evaluator.get_score(model(seen, normalize=True, top_k=k + 1, n_threads=threads).learn())
    return lambda: scores["recall"]


def lenskit(side, ks, train, test, fit_only):
    from lenskit import batch, data, knn, pipeline

    seen, held = (pd.read_parquet(file).iloc[:, :2].set_axis(["user_id", "item_id"], axis=1) for file in (train, test))
    for k in ks:
        scorer = knn.ItemKNNScorer(max_nbrs=len(seen), save_nbrs=k, feedback="implicit")
        recommender = pipeline.topn_pipeline(scorer, n=TOP)
        recommender.train(data.from_interactions_df(seen))
        lists = batch.recommend(recommender, seen.user_id.unique(), n=TOP, n_jobs=1).to_df()
    return lambda: (
        held.merge(lists, how="left").assign(hit=lambda f: f.score.notna()).groupby("user_id").hit.mean().mean()
    )


def duwhal(side, ks, train, test, fit_only):
    from duwhal import Duwhal

    db = Duwhal()
    db.load_interactions(str(train), set_col="user_id", node_col="item_id")
    db.fit_cf(metric="cosine", min_cooccurrence=1, top_k_similar=ks[0])
    return lambda: db.conn.execute("SELECT avg(score) FROM _item_similarity").fetchall()[0][0]


def plain_sql(side, ks, train, test, fit_only):
    """The obvious way to write it in DuckDB: one statement a step."""
    import duckdb

    db = duckdb.connect()
    db.execute("SET enable_progress_bar = false")
    db.execute("CREATE TABLE log AS SELECT #1 AS u, #2 AS i FROM read_parquet(?)", [train])
    db.execute(f"""
        CREATE TABLE sizes AS SELECT i, count(*) AS n FROM log GROUP BY i;
        CREATE TABLE near AS
            SELECT a, b, common / sqrt(x.n * y.n) AS s
            FROM (SELECT p.i AS a, q.i AS b, count(*) AS common FROM log p JOIN log q USING (u) GROUP BY ALL)
            JOIN sizes x ON a = x.i JOIN sizes y ON b = y.i WHERE a != b
            QUALIFY row_number() OVER (PARTITION BY a ORDER BY s DESC, b) <= {ks[0]};
        CREATE TABLE lists AS
            FROM (SELECT u, b AS i, sum(s) AS score FROM log JOIN near ON i = a GROUP BY ALL) ANTI JOIN log USING (u, i)
            QUALIFY row_number() OVER (PARTITION BY u ORDER BY score DESC, i) <= {TOP}""")
    recalls = (
        "SELECT count(score) / count(*) AS r FROM read_parquet(?) t (u, i) LEFT JOIN lists USING (u, i) GROUP BY u"
    )
    return lambda: db.execute(f"SELECT avg(r) FROM ({recalls})", [test]).fetchall()[0][0]


def surprise(side, ks, train, test, fit_only):
    from surprise import Dataset, KNNBaseline, Reader, accuracy

    seen, held = (pd.read_parquet(file).iloc[:, :3] for file in (train, test))
    model = KNNBaseline(k=ks[0], sim_options={"name": "pearson_baseline", "user_based": False}, verbose=False)
    model.fit(Dataset.load_from_df(seen, Reader(rating_scale=(0.5, 5))).build_full_trainset())
    predictions = model.test(held.itertuples(index=False))
    return lambda: accuracy.rmse(predictions, verbose=False)


if __name__ == "__main__":
    peer, side, ks, train, test, *fit_only = sys.argv[1:]
    figure = globals()[peer](side, [int(k) for k in ks.split(",")], train, test, bool(fit_only))
    finished = time.time()
    print(json.dumps({"finished": finished, "figure": float(figure())}))
