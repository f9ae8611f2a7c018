-- The orders, numbered from 0. Two users' orders are never the same, even under one number. One row per order.
-- reads: joint_rows
WITH order_ids AS (
    SELECT DISTINCT
        user_id,
        order_id
    FROM joint_rows
    WHERE order_id IS NOT NULL
)

SELECT
    *,
    (row_number() OVER (ORDER BY user_id, order_id) - 1)::INTEGER AS order_key
FROM order_ids
