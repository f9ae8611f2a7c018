-- The moment from which a user's $last_n latest choices are held out. One row per user who has an earlier moment.
-- A pair goes by its first moment, unless $repeats count. Choices that share a moment go together.
-- reads: moments
WITH choices AS (
    SELECT
        user_index,
        min(moment) AS moment
    FROM moments
    WHERE is_choice
    GROUP BY user_index, item_key, if($repeats, moment, NULL)
),

latest AS (
    SELECT *
    FROM choices
    WINDOW history AS (PARTITION BY user_index)
    QUALIFY moment > min(moment) OVER history AND rank() OVER (history ORDER BY moment DESC) <= $last_n
)

SELECT
    user_index,
    min(moment) AS moment
FROM latest
GROUP BY user_index;
