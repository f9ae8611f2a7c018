-- One row: the `extent`, and how many of the fitted rows are rated below the middle of its scale.
-- reads: extent, fitted
SELECT
    *,
    (SELECT count(*) FILTER (WHERE fitted.rating < (extent.low + extent.high) / 2) FROM fitted) AS dislikes
FROM extent;
