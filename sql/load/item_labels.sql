-- The names and categories that items have been given: what the catalogues say, and how often the logs say each.
-- One row per item's catalogue entry (is_listed), and per name and per category from its logs.
-- reads: distinct_rows, earlier_spelt_labels, listings, item_keys
-- supplies: labels
WITH spellings AS (
    SELECT
        item_id,
        item_ending,
        name,
        category,
        count(*) AS rows
    FROM distinct_rows
    WHERE name IS NOT NULL OR category IS NOT NULL
    GROUP BY item_id, item_ending, name, category
),

logged AS (
    SELECT
        item_id,
        item_ending,
        name,
        category,
        sum(rows) AS rows
    FROM spellings
    GROUP BY GROUPING SETS ((item_id, item_ending, name), (item_id, item_ending, category))
    UNION ALL BY NAME
    SELECT * EXCLUDE (is_listed, catalogue_place) FROM earlier_spelt_labels
    WHERE NOT is_listed
),

said AS (
    SELECT
        item_id,
        item_ending,
        name,
        category,
        sum(rows)::BIGINT AS rows,
        FALSE AS is_listed
    FROM logged
    WHERE name IS NOT NULL OR category IS NOT NULL
    GROUP BY item_id, item_ending, name, category
    UNION ALL BY NAME
    SELECT
        * EXCLUDE (catalogue_place),
        0 AS rows,
        TRUE AS is_listed
    FROM listings
)

SELECT
    item_keys.item_key,
    said.* EXCLUDE (item_id)
FROM said
INNER JOIN item_keys ON said.item_id = item_keys.item_id
