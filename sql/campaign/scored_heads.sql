-- The scored part of each list: the longest that any pass found. One row per asker.
-- reads: shared_askers, offered_tops
WITH longest AS (
    SELECT
        user_index,
        arg_max(keys, len(keys)) AS keys
    FROM offered_tops
    GROUP BY user_index
)

SELECT
    shared_askers.*,
    coalesce(longest.keys, []) AS keys
FROM shared_askers
LEFT JOIN longest ON shared_askers.user_index = longest.user_index;
