-- The items, numbered from 0 in the order of their ids. A name or category comes from the catalogue, else
-- it is the logs' most frequent one, with ties going to the first in text order.
-- A new catalogue replaces the places of an earlier one.
-- Grain: an item.
WITH best AS (
    SELECT
        item_key,
        arg_min(name, (NOT is_listed, -rows, name)) AS name,
        arg_min(category, (NOT is_listed, -rows, category)) AS category
    FROM labels
    GROUP BY item_key
)

SELECT
    item_ids.key AS item_key,
    item_ids.id AS item_id,
    best.name,
    best.category,
    CASE
        WHEN EXISTS (SELECT 1 FROM catalogue_rows) THEN catalogue.catalogue_place
        ELSE prior_items.catalogue_place::INTEGER
    END AS catalogue_place
FROM item_ids
LEFT JOIN catalogue ON item_ids.key = catalogue.item_key
LEFT JOIN prior_items ON item_ids.id::VARCHAR = prior_items.item_id::VARCHAR
LEFT JOIN best ON item_ids.key = best.item_key
ORDER BY item_ids.key
