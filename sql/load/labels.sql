-- The names and categories that items have been given, here or in the database: what the catalogues say, the
-- newest first, and how often the logs say each.
-- Grain: an item's catalogue entry (`is_listed`), or one name or one category from its logs.
WITH earlier AS (
    SELECT
        item_ids.key AS item_key,
        prior_labels.* EXCLUDE (item_key)
    FROM prior_labels
    INNER JOIN prior_items ON prior_labels.item_key = prior_items.item_key
    INNER JOIN item_ids ON prior_items.item_id::VARCHAR = item_ids.id::VARCHAR
),

logged AS (
    SELECT
        item_keys.key AS item_key,
        kept_rows.name,
        kept_rows.category,
        count(*) AS rows
    FROM kept_rows
    INNER JOIN item_keys ON kept_rows.item_id = item_keys.written
    WHERE kept_rows.name IS NOT NULL OR kept_rows.category IS NOT NULL
    GROUP BY GROUPING SETS ((item_keys.key, kept_rows.name), (item_keys.key, kept_rows.category))
    UNION ALL
    SELECT * EXCLUDE (is_listed) FROM earlier
    WHERE NOT is_listed
),

listed_before AS (
    SELECT * FROM earlier
    WHERE is_listed
)

SELECT
    item_key,
    name,
    category,
    sum(rows)::BIGINT AS rows,
    FALSE AS is_listed
FROM logged
WHERE name IS NOT NULL OR category IS NOT NULL
GROUP BY item_key, name, category
UNION ALL
SELECT
    coalesce(catalogue.item_key, listed_before.item_key) AS item_key,
    coalesce(catalogue.name, listed_before.name) AS name,
    coalesce(catalogue.category, listed_before.category) AS category,
    0 AS rows,
    TRUE AS is_listed
FROM catalogue
FULL JOIN listed_before ON catalogue.item_key = listed_before.item_key
