-- The training rows in the order that the sparsity sweep walks them, each with its draw from `stream`.
-- One row per user and item. A share keeps the rows whose draw is below it.
WITH walk AS (
    SELECT
        training.*,
        row_number() OVER (ORDER BY training.user_index, ranked_items.item) - 1 AS step
    FROM training
    INNER JOIN ranked_items ON training.item_key = ranked_items.item_key
)

SELECT
    walk.* EXCLUDE (step),
    stream.state / pow(2, 32) AS draw
FROM walk
INNER JOIN stream ON walk.step = stream.step;
