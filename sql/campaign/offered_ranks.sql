-- Each user's $top best items on offer, best first. One row per user who has any.
-- reads: offered_keys
-- supplies: offered_tops
SELECT
    user_index,
    max(key, $top) AS keys
FROM offered_keys
GROUP BY user_index;
