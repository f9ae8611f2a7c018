-- What each fitted row says about its user. One row per user and item.
-- strength = damped weight ($counts) * 0.5^(age in days / $half_life), in steps of 2^-15 and never 0,
--            except for a rating below the middle of $low..$high: that item is seen, but is no evidence.
-- approval = the rating's place on the scale, from 0 to 1, where votes go by rating ($by_rating).
WITH weighed AS (
    SELECT
        user_index,
        item_key,
        rating,
        CASE $counts
            WHEN 'ignore' THEN 1
            WHEN 'log' THEN log2(1 + weight)
            WHEN 'sqrt' THEN sqrt(weight)
            ELSE weight
        END
        * coalesce(pow(0.5, ($latest - epoch(last_time)) / 86400 / $half_life), 1) AS strength
    FROM fitted
)

SELECT
    user_index,
    item_key,
    if(
        rating < ($low + $high) / 2, 0, greatest(1, round(least(strength, 32768) * 32768)) / 32768
    )::FLOAT AS strength,
    if($by_rating AND $high > $low, coalesce((rating - $low) / ($high - $low), 1), 1)::FLOAT AS approval
FROM weighed;
