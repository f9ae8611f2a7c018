-- Every item id as written, and whether it is in the database already.
-- Grain: a distinct text.
WITH written AS (
    SELECT
        item_text AS text,
        FALSE AS is_earlier
    FROM kept_rows
    UNION ALL
    SELECT
        item_text AS text,
        FALSE AS is_earlier
    FROM catalogue_rows
    WHERE reason = 0
    UNION ALL
    SELECT
        item_id::VARCHAR AS text,
        TRUE AS is_earlier
    FROM prior_items
)

SELECT
    text,
    bool_or(is_earlier) AS is_earlier
FROM written
GROUP BY text
