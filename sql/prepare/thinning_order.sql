-- The known interactions in the order that the sparsity sweep walks them, each with its draw from `stream`.
-- One row per user and item.
-- reads: interactions, ranked_items, stream
WITH walk AS (
    SELECT
        interactions.user_index,
        interactions.item_key,
        row_number() OVER (ORDER BY interactions.user_index, ranked_items.item) - 1 AS step
    FROM interactions
    INNER JOIN ranked_items ON interactions.item_key = ranked_items.item_key
)

SELECT
    walk.user_index,
    walk.item_key,
    stream.state / pow(2, 32) AS draw
FROM walk
INNER JOIN stream ON walk.step = stream.step;
