-- One row: the RMSE with each fold predicted by the setting that did best on the other folds.
WITH picks AS (
    SELECT
        ratings,
        squared,
        fold,
        method,
        similarity,
        k,
        sum(squared) OVER (PARTITION BY method, similarity, k) - squared AS elsewhere
    FROM rating_errors
    WHERE k IS NOT NULL
),

picked AS (
    SELECT *
    FROM picks
    QUALIFY row_number() OVER (PARTITION BY fold ORDER BY elsewhere, method, similarity, k) = 1
)

SELECT $magnitude * sqrt(sum(squared) / sum(ratings) / pow(2, 40)) AS rmse
FROM picked;
