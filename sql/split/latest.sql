-- Each user's latest interactions, to be held out. One row per user and item.
-- Reads `splittable`. Takes the $last latest, or the latest $share if that is more. Rows that share a time
-- go together, and a user's earliest always stay. Without times ($has_time), a draw from $seed stands in.
-- with: split/draws
WITH moments AS (
    SELECT
        user_index,
        item_key,
        if($has_time, coalesce(epoch_us(first_time), -9e18::BIGINT), draw) AS moment
    FROM draws
)

SELECT
    user_index,
    item_key
FROM moments
WINDOW history AS (PARTITION BY user_index)
QUALIFY
    moment > min(moment) OVER history
    AND rank() OVER (history ORDER BY moment DESC) <= greatest($last, $share * count(*) OVER history);
