-- The stored trend. One row per item.
-- reads: stored_ranked_items
-- supplies: item_trends
SELECT
    $stored_trend AS half_life,
    0 AS era,
    item,
    trend,
    demand
FROM stored_ranked_items;
