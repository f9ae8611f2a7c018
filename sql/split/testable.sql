-- The users who have something to find, with the time of the first such choice. One row per user.
-- A cold user has no earlier history. A backtest sets them apart as new.
-- reads: held_out, interactions
WITH firsts AS (
    SELECT
        user_index,
        min(first_time) AS time
    FROM held_out
    GROUP BY user_index
),

known AS (
    SELECT DISTINCT user_index FROM interactions
)

SELECT
    firsts.*,
    known.user_index IS NULL AS is_cold,
    $is_backtest AND known.user_index IS NULL AS is_new
FROM firsts
LEFT JOIN known ON firsts.user_index = known.user_index;
