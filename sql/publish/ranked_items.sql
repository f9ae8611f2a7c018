-- cf.ranked_items. One row per item, in index order.
SELECT
    ranked_items.item,
    items.item_id,
    items.name,
    items.category,
    ranked_items.popularity
FROM ranked_items
INNER JOIN items ON ranked_items.item_key = items.item_key
ORDER BY ranked_items.item;
