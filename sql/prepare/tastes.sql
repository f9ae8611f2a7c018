-- What each fitted row says about its user. One row per user and item.
-- strength = damped weight ($counts) * 0.5^(age in days / $half_life), in steps of 1 / $strength_unit and never 0,
--            except for an item that was rejected, or rated below the middle of the scale: seen, but no evidence.
-- once     = the strength if the pair counted once.
-- approval = the rating's place on the scale, from 0 to 1.
-- since    = how many of the user's liked items came later. Items of one moment share a `visit`, and go by id.
-- reads: fitted, purchases
WITH weighed AS (
    SELECT
        *,
        NOT rejected AND NOT coalesce(rating < ($low + $high) / 2, FALSE) AS is_liked,
        CASE $counts
            WHEN 'ignore' THEN 1
            WHEN 'log' THEN log2(1 + weight)
            WHEN 'sqrt' THEN sqrt(weight)
            ELSE weight
        END AS damped,
        coalesce(pow(0.5, greatest(0, epoch($latest::TIMESTAMP - last_time)) / 86400 / $half_life), 1) AS aged,
        coalesce(epoch_us(last_time), last_position, '-infinity'::DOUBLE) AS moment
    FROM fitted
)

SELECT
    weighed.user_index,
    weighed.item_key,
    weighed.last_time,
    if(is_liked, greatest(1, round(least(damped * aged, $strength_unit) * $strength_unit)) / $strength_unit, 0)::FLOAT
        AS strength,
    if(is_liked, greatest(1, round(aged * $strength_unit)) / $strength_unit, 0)::FLOAT AS once,
    if($by_rating AND $high > $low, coalesce((rating - $low) / ($high - $low), 1), 1)::FLOAT AS approval,
    if($by_order, row_number() OVER (history ORDER BY moment DESC, weighed.item_key DESC) - 1, 0)::INTEGER AS since,
    if($by_order, rank() OVER (history ORDER BY moment DESC), 0)::INTEGER AS visit,
    if($repeats, purchases.orders, 1)::FLOAT AS orders,
    if($repeats, purchases.habit, 1)::FLOAT AS habit
FROM weighed
LEFT JOIN purchases ON $repeats AND weighed.user_index = purchases.user_index AND weighed.item_key = purchases.item_key
WINDOW history AS (PARTITION BY weighed.user_index, is_liked);
