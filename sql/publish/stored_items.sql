-- cf.items. One row per item.
-- reads: items
SELECT
    item_id,
    name,
    category,
    catalogue_place,
    item_key
FROM items
ORDER BY item_key;
