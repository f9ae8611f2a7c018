-- The items, numbered from 0 in the order of their ids. A name or category comes from the catalogue, else
-- from the database, else it is the log's most frequent one, with ties going to the first in text order.
-- A new catalogue replaces the places of an earlier one.
-- Grain: an item.
WITH labels AS (
    SELECT
        item_keys.key AS item_key,
        kept_rows.name,
        kept_rows.category,
        count(*) AS rows
    FROM kept_rows
    INNER JOIN item_keys ON kept_rows.item_id = item_keys.written
    WHERE kept_rows.name IS NOT NULL OR kept_rows.category IS NOT NULL
    GROUP BY GROUPING SETS ((item_keys.key, kept_rows.name), (item_keys.key, kept_rows.category))
),

logged AS (
    SELECT
        item_key,
        arg_min(name, (-rows, name)) AS name,
        arg_min(category, (-rows, category)) AS category
    FROM labels
    GROUP BY item_key
)

SELECT
    item_ids.key AS item_key,
    item_ids.id AS item_id,
    coalesce(catalogue.name, prior_items.name, logged.name) AS name,
    coalesce(catalogue.category, prior_items.category, logged.category) AS category,
    CASE
        WHEN EXISTS (SELECT 1 FROM catalogue_rows) THEN catalogue.catalogue_place
        ELSE prior_items.catalogue_place::INTEGER
    END AS catalogue_place
FROM item_ids
LEFT JOIN catalogue ON item_ids.key = catalogue.item_key
LEFT JOIN prior_items ON item_ids.id::VARCHAR = prior_items.item_id::VARCHAR
LEFT JOIN logged ON item_ids.key = logged.item_key
ORDER BY item_ids.key
