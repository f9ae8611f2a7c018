-- The events, with their users, items and orders by number. One row per event.
-- reads: distinct_rows, user_keys, item_keys, order_keys
-- supplies: events
SELECT
    user_keys.user_index,
    item_keys.item_key,
    order_keys.order_key,
    distinct_rows.* EXCLUDE (row_id, user_id, item_id, name, category)
FROM distinct_rows
INNER JOIN user_keys ON distinct_rows.user_id = user_keys.user_id
INNER JOIN item_keys ON distinct_rows.item_id = item_keys.item_id
LEFT JOIN order_keys ON distinct_rows.user_id = order_keys.user_id AND distinct_rows.order_id = order_keys.order_id
