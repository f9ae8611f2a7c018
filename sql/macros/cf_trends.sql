-- The stored trend. One row per item.
-- supplies: item_trends
SELECT
    $stored_trend AS half_life,
    0 AS era,
    item,
    trend,
    demand
FROM cf.ranked_items;
