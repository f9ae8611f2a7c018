-- The weights of both sides, scaled so that the votes of a user's neighbours add up to $user_share, and those of
-- their items to the rest. One row per user and voter.
-- reads: neighbour_voters, own_voters, offers
-- supplies: voters, model_voters
WITH both_sides AS (
    SELECT * FROM neighbour_voters
    UNION ALL
    SELECT * FROM own_voters
)

SELECT
    both_sides.* REPLACE (
        both_sides.weight * CASE WHEN both_sides.via >= 0 THEN $user_share ELSE 1 - $user_share END * $share_unit
        / sum(ceil(both_sides.weight * offers.total)) OVER (PARTITION BY both_sides.user_index, both_sides.via >= 0)
            AS weight
    )
FROM offers
INNER JOIN both_sides ON offers.via = both_sides.via
WHERE offers.total > 0;
