-- What each profile passes on to those whose neighbour it is. One row per profile (`via`) and liked item.
-- weight = the profile's say, by $vote, * popularity^-$delta * $scale.
SELECT
    histories.profile AS via,
    histories.item,
    CASE $vote
        WHEN 'frequency' THEN 1
        WHEN 'rating' THEN histories.strength::DOUBLE * histories.approval
        ELSE histories.strength
    END * pow(ranked_items.popularity, -$delta) * $scale AS weight
FROM histories
INNER JOIN ranked_items ON histories.item = ranked_items.item
WHERE histories.strength > 0;
