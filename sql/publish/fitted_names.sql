-- The id and name of each item of the fit. One row per item.
-- reads: ranked_items, items
-- supplies: item_names
SELECT
    ranked_items.item,
    items.item_id,
    items.name
FROM ranked_items
INNER JOIN items ON ranked_items.item_key = items.item_key;
