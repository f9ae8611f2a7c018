-- The fitted ratings, divided by $magnitude, a power of two that brings any scale within -1..1 exactly.
-- One row per user and item.
-- reads: fitted, ranked_items
-- supplies: cells
SELECT
    fitted.user_index,
    ranked_items.item,
    fitted.rating / $magnitude AS rating
FROM fitted
INNER JOIN ranked_items ON fitted.item_key = ranked_items.item_key
WHERE fitted.rating IS NOT NULL;
