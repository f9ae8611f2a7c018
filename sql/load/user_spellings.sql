-- Every user id as written, and whether it is in the database already.
-- Grain: a distinct spelling.
WITH sources AS (
    SELECT
        user_id AS written,
        FALSE AS is_earlier
    FROM kept_rows
    UNION ALL
    SELECT
        user_id AS written,
        TRUE AS is_earlier
    FROM prior_interactions
)

SELECT
    written,
    bool_or(is_earlier) AS is_earlier
FROM sources
GROUP BY written
