-- Every item id as written, and whether it is in the database already. Items that only an earlier
-- catalogue listed go when a new one is given.
-- Grain: a distinct spelling.
WITH sources AS (
    SELECT
        item_id AS written,
        FALSE AS is_earlier
    FROM kept_rows
    UNION ALL
    SELECT
        item_id AS written,
        FALSE AS is_earlier
    FROM catalogue_rows
    WHERE reason = 0
    UNION ALL
    SELECT
        item_id AS written,
        TRUE AS is_earlier
    FROM prior_items
    WHERE
        NOT EXISTS (SELECT 1 FROM catalogue_rows)
        OR item_id IN (SELECT prior_interactions.item_id FROM prior_interactions)
)

SELECT
    written,
    bool_or(is_earlier) AS is_earlier
FROM sources
GROUP BY written
