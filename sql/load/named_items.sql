-- The items. A name or category comes from the catalogue, else it is the logs' most frequent one, with ties going
-- to the first in text order. One row per item.
-- reads: item_keys, labels, listings
-- supplies: items
WITH label_counts AS (
    SELECT
        item_key,
        name,
        category,
        is_listed,
        sum(rows) AS rows
    FROM labels
    GROUP BY item_key, name, category, is_listed
),

best_labels AS (
    SELECT
        item_key,
        arg_min(name, (NOT is_listed, -rows, name)) AS name,
        arg_min(category, (NOT is_listed, -rows, category)) AS category
    FROM label_counts
    GROUP BY item_key
)

SELECT
    item_keys.item_key,
    item_keys.item_id,
    best_labels.name,
    best_labels.category,
    listings.catalogue_place
FROM item_keys
LEFT JOIN listings ON item_keys.item_id = listings.item_id
LEFT JOIN best_labels ON item_keys.item_key = best_labels.item_key
ORDER BY item_keys.item_key
