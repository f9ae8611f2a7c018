-- The error of each rating model, and its lead over the averages alone. One row per setting.
SELECT
    method,
    similarity,
    k,
    chosen,
    ratings,
    rmse,
    mae,
    predicted_share,
    min(rmse) FILTER (WHERE k IS NULL) OVER () - rmse AS lead
FROM cf.rating_sweep
ORDER BY method, similarity, k;
