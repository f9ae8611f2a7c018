-- Each user's $top best items on offer, best first, of the $cap best on each shelf. One row per user who has any.
-- reads: offered_keys
-- supplies: offered_tops
WITH shelves AS (
    SELECT
        user_index,
        unnest(max(key, least($cap, $top))) AS key
    FROM offered_keys
    GROUP BY user_index, shelf
)

SELECT
    user_index,
    max(key, $top) AS keys
FROM shelves
GROUP BY user_index;
