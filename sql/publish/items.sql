-- cf.items. One row per item.
SELECT
    item_id,
    name,
    category,
    catalogue_place,
    item_key
FROM items
ORDER BY item_key;
