-- The users, numbered from 0: whole numbers first, by value, then the rest as text. So no id's order depends on
-- which others exist. A stored user who has no event stays. One row per user.
-- reads: joint_rows, earlier_user_ids, earlier_events
WITH user_ids AS (
    SELECT DISTINCT user_id FROM joint_rows
    UNION
    SELECT $user_spelling AS user_id
    FROM earlier_user_ids
    ANTI JOIN earlier_events ON earlier_user_ids.user_index = earlier_events.user_index
)

SELECT
    user_id,
    (
        row_number() OVER (
            ORDER BY
                CASE
                    WHEN typeof(user_id) = 'VARCHAR' AND regexp_full_match(user_id::VARCHAR, '-?\d+')
                        THEN user_id::BIGNUM
                END NULLS LAST,
                user_id
        ) - 1
    )::INTEGER AS user_index
FROM user_ids
