-- How well each rating model predicts the held-out ratings. One row per setting.
-- reads: all_errors
SELECT
    *,
    row_number() OVER (ORDER BY k IS NULL, rmse, method, similarity, k) = 1 AS chosen
FROM all_errors
ORDER BY method, similarity, k;
