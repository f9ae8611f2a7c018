-- The known interactions in the order that the sparsity sweep walks them, each with its draw from `stream`.
-- One row per user and item.
-- reads: interactions, ranked_items, stream
WITH walk AS (
    SELECT interactions.*
    FROM interactions
    INNER JOIN ranked_items ON interactions.item_key = ranked_items.item_key
    ORDER BY interactions.user_index, ranked_items.item
)

SELECT
    walk.*,
    stream.state / pow(2, 32) AS draw
FROM walk
POSITIONAL JOIN stream;
