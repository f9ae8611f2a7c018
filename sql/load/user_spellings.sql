-- Every user id as written, and whether it is in the database already.
-- Grain: a distinct text.
WITH written AS (
    SELECT
        user_text AS text,
        FALSE AS is_earlier
    FROM kept_rows
    UNION ALL
    SELECT
        user_id::VARCHAR AS text,
        TRUE AS is_earlier
    FROM prior_interactions
)

SELECT
    text,
    bool_or(is_earlier) AS is_earlier
FROM written
GROUP BY text
