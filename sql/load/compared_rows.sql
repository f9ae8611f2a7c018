-- What makes a row of one file the same as a row of another: its user, its item and every role that all files have.
-- One row per row of a log.
-- reads: joint_rows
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
        if(list_contains($shared_roles::VARCHAR[], 'order'), order_id, NULL),
        if(list_contains($shared_roles::VARCHAR[], 'quantity'), quantity, NULL),
        if(list_contains($shared_roles::VARCHAR[], 'value'), value, NULL),
        if(list_contains($shared_roles::VARCHAR[], 'count'), count, NULL),
        if(list_contains($shared_roles::VARCHAR[], 'event'), event, NULL),
        is_choice
    ) AS details,
    (segment, name, category) AS labelling
FROM joint_rows
