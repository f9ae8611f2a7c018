-- The staged rows, with two more reasons to leave one out: 8 skipped user, 9 skipped item. An id is matched as it
-- would be stored. One row per staged row.
-- reads: staged_rows
WITH spelt AS (
    SELECT
        *,
        if($exact_users OR user_number IS NULL, concat(user_number, user_rest), user_number::VARCHAR) AS user_text,
        if($exact_items OR item_number IS NULL, concat(item_number, item_rest), item_number::VARCHAR) AS item_text
    FROM staged_rows
)

SELECT
    * REPLACE (
        CASE
            WHEN reason > 0 THEN reason
            WHEN len($skipped_users::VARCHAR[]) > 0 AND list_contains($skipped_users::VARCHAR[], user_text) THEN 8
            WHEN len($skipped_items::VARCHAR[]) > 0 AND list_contains($skipped_items::VARCHAR[], item_text) THEN 9
            ELSE 0
        END::UTINYINT AS reason
    )
FROM spelt
