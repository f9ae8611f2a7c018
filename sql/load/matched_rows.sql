-- The given rows with the index of each id that the log has, and with the log's spelling. One row per row.
-- reads: given_ids, users, items
SELECT
    coalesce(written_user.user_index, meant_user.user_index) AS user_index,
    coalesce(written_item.item_key, meant_item.item_key) AS item_key,
    coalesce(written_user.user_id::VARCHAR, meant_user.user_id::VARCHAR, given_ids.user_text, '') AS user_id,
    coalesce(written_item.item_id::VARCHAR, meant_item.item_id::VARCHAR, given_ids.item_text, '') AS item_id,
    given_ids.merit
FROM given_ids
LEFT JOIN users AS written_user ON given_ids.user_text = written_user.user_id::VARCHAR
LEFT JOIN users AS meant_user ON given_ids.user_meant = meant_user.user_id::VARCHAR
LEFT JOIN items AS written_item ON given_ids.item_text = written_item.item_id::VARCHAR
LEFT JOIN items AS meant_item ON given_ids.item_meant = meant_item.item_id::VARCHAR;
