-- Which of the ids to skip the inputs hold. One row per side and id.
-- reads: judged_rows, judged_catalogue
SELECT
    'user' AS side,
    user_text AS id
FROM judged_rows
WHERE reason > 0 AND list_contains($skipped_users::VARCHAR[], user_text)
UNION
SELECT
    'item' AS side,
    item_text AS id
FROM judged_rows
WHERE reason > 0 AND list_contains($skipped_items::VARCHAR[], item_text)
UNION
SELECT
    'item' AS side,
    item_text AS id
FROM judged_catalogue
WHERE reason = 9
