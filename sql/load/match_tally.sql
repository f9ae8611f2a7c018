-- How many different ids were given, and which of them the log lacks. One row.
-- reads: matched_rows
SELECT
    count(*) AS rows,
    count(*) FILTER (WHERE merit IS NULL OR isnan(merit)) AS unranked,
    count(DISTINCT user_id) AS users,
    count(DISTINCT item_id) AS items,
    count(DISTINCT user_id) FILTER (WHERE user_index IS NULL) AS unknown_users,
    count(DISTINCT item_id) FILTER (WHERE item_key IS NULL) AS unknown_items,
    min(user_id) FILTER (WHERE user_index IS NULL) AS unknown_user,
    min(item_id) FILTER (WHERE item_key IS NULL) AS unknown_item
FROM matched_rows;
