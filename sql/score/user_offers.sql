-- What each profile passes on to those whose neighbour it is. One row per profile (`via`), with parallel lists,
-- which a batch joins to much faster than to a row per item.
-- weight = the profile's say, by $vote, times the item's discount.
-- with: score/discounts
SELECT
    offered_histories.profile AS via,
    list(offered_histories.item) AS items,
    list(
        CASE $vote
            WHEN 'frequency' THEN 1
            WHEN 'rating' THEN offered_histories.strength::DOUBLE * offered_histories.approval
            ELSE offered_histories.strength
        END * discounts.discount
    ) AS weights
FROM offered_histories
INNER JOIN discounts ON offered_histories.item = discounts.item
WHERE offered_histories.strength > 0
GROUP BY offered_histories.profile;
