-- The setting that the evaluation chose. One row.
SELECT
    method,
    similarity,
    k,
    vote,
    alpha,
    beta,
    gamma,
    delta,
    shrinkage,
    user_share
FROM cf.sweep
WHERE chosen;
