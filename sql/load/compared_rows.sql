-- What makes a row of one file the same as a row of another: its user, its item and every role that all files have.
-- The order 1,001 is the order 1001. One row per row of a log.
-- reads: joint_rows
WITH unmarked_orders AS NOT MATERIALIZED (
    SELECT
        *,
        if(regexp_full_match(order_id, $marked_id), regexp_replace(order_id, $id_marks, '', 'g'), order_id)
            AS unmarked_order
    FROM joint_rows
)

SELECT
    row_id,
    part,
    user_id,
    item_id,
    time,
    coalesce(quantity < 0, FALSE) AS is_return,
    (
        time,
        rating,
        if(list_contains($shared_roles::VARCHAR[], 'position') AND time IS NULL, position, NULL),
        if(list_contains($shared_roles::VARCHAR[], 'order'), unmarked_order, NULL),
        if(list_contains($shared_roles::VARCHAR[], 'quantity'), quantity, NULL),
        if(list_contains($shared_roles::VARCHAR[], 'value'), value, NULL),
        if(list_contains($shared_roles::VARCHAR[], 'count'), count, NULL),
        if(list_contains($shared_roles::VARCHAR[], 'event'), event, NULL),
        is_choice
    ) AS details,
    (segment, name, category) AS labelling
FROM unmarked_orders
