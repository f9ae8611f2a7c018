-- The known items of $basket, as a history. One row per item.
SELECT
    0 AS profile,
    ranked_items.item,
    1 AS strength,
    1 AS approval
FROM cf.ranked_items
WHERE ranked_items.item_id IN (SELECT cf.as_item_id(unnest($basket::VARCHAR[])));
