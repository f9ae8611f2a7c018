-- The given rows with the index of each id that the log has, and with the log's spelling. One row per row.
-- `merit` is a score, or minus a rank.
-- reads: given_ids, merit_readings, users, items
WITH marks AS (
    SELECT
        bool_and(user_says_thousands) AS of_users,
        bool_and(item_says_thousands) AS of_items
    FROM given_ids
),

meant_ids AS (
    SELECT
        given_ids.* REPLACE (
            coalesce(given_ids.user_meant, if(marks.of_users, given_ids.user_unmarked, NULL)) AS user_meant,
            coalesce(given_ids.item_meant, if(marks.of_items, given_ids.item_unmarked, NULL)) AS item_meant
        )
    FROM given_ids, marks
)

SELECT
    coalesce(written_user.user_index, meant_user.user_index) AS user_index,
    coalesce(written_item.item_key, meant_item.item_key) AS item_key,
    coalesce(written_user.user_id::VARCHAR, meant_user.user_id::VARCHAR, meant_ids.user_text, '') AS user_id,
    coalesce(written_item.item_id::VARCHAR, meant_item.item_id::VARCHAR, meant_ids.item_text, '') AS item_id,
    coalesce(meant_ids.merit, merit_readings.number) * if(meant_ids.is_rank, -1, 1) AS merit
FROM meant_ids
LEFT JOIN merit_readings ON meant_ids.part = merit_readings.part AND meant_ids.merit_text = merit_readings.text
LEFT JOIN users AS written_user ON meant_ids.user_text = written_user.user_id::VARCHAR
LEFT JOIN users AS meant_user ON meant_ids.user_meant = meant_user.user_id::VARCHAR
LEFT JOIN items AS written_item ON meant_ids.item_text = written_item.item_id::VARCHAR
LEFT JOIN items AS meant_item ON meant_ids.item_meant = meant_item.item_id::VARCHAR;
