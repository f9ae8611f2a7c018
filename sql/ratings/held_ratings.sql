-- Their held-out ratings. One row per user and item.
-- reads: held_out, raters, ranked_items
-- supplies: cells
SELECT
    held_out.user_index,
    ranked_items.item,
    held_out.rating
FROM held_out
SEMI JOIN raters ON held_out.user_index = raters.user_index
LEFT JOIN ranked_items ON held_out.item_key = ranked_items.item_key
WHERE held_out.rating IS NOT NULL;
