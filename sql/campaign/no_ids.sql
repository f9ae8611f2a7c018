-- A file that was not given. No rows.
-- supplies: listed_users, allowed_items, denied_items, sent_rows
SELECT
    0 AS user_index,
    0 AS item_key
WHERE FALSE;
