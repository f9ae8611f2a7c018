-- The error of each rating model, and its lead over the averages alone. One row per setting.
-- `place` orders the similarities of a method, best first.
WITH families AS (
    SELECT
        *,
        min(rmse) OVER (PARTITION BY method, similarity) AS family_best,
        min(rmse) FILTER (WHERE k IS NULL) OVER () - rmse AS lead
    FROM cf.rating_sweep
)

SELECT
    method,
    similarity,
    k,
    chosen,
    ratings,
    rmse,
    mae,
    predicted_share,
    lead,
    dense_rank() OVER (PARTITION BY method ORDER BY family_best, similarity) AS place
FROM families
ORDER BY method, similarity, k;
