-- The settings that tune tried, in order. One row per trial and trend.
-- reads: sweep
SELECT
    row_number() OVER (PARTITION BY trend ORDER BY setting)::INTEGER AS trial,
    method,
    similarity,
    k,
    vote,
    alpha,
    beta,
    gamma,
    delta,
    shrinkage,
    user_share,
    trend,
    "window",
    gap_power,
    counts,
    users,
    recall AS validation_recall,
    ndcg AS validation_ndcg,
    chosen
FROM sweep
WHERE k IS NOT NULL
ORDER BY setting;
