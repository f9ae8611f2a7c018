-- The users, each in the segment that most of their events name. Ties go to the first in text order.
-- One row per user.
-- reads: user_keys, events
-- supplies: users
WITH mentions AS (
    SELECT
        user_index,
        segment,
        count(*) AS rows
    FROM events
    WHERE segment IS NOT NULL
    GROUP BY user_index, segment
),

main_segments AS (
    SELECT
        user_index,
        arg_min(segment, (-rows, segment)) AS segment
    FROM mentions
    GROUP BY user_index
)

SELECT
    user_keys.user_index,
    user_keys.user_id,
    main_segments.segment
FROM user_keys
LEFT JOIN main_segments ON user_keys.user_index = main_segments.user_index
