-- Both kinds of vote, rescaled so that each profile's neighbours cast $user_share of one whole vote and its
-- items the rest. One row per profile, side, voter and item. Points are whole numbers, in $share_unit.
-- with: score/user_votes, score/item_votes
WITH both_sides AS (
    SELECT * FROM user_votes
    UNION ALL
    SELECT * FROM item_votes
),

rates AS (
    SELECT
        profile,
        side,
        CASE WHEN side = 'user' THEN $user_share ELSE 1 - $user_share END * $share_unit / sum(points) AS rate
    FROM both_sides
    GROUP BY profile, side
)

SELECT both_sides.* REPLACE (ceil(both_sides.points * rates.rate) AS points)
FROM both_sides
INNER JOIN rates ON both_sides.profile = rates.profile AND both_sides.side = rates.side;
