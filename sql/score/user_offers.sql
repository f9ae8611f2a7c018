-- What a user passes on to those whose neighbour they are: each liked item, at its strength * its discount.
-- One row per profile, with parallel lists, which a batch joins to much faster than to a row per item.
-- reads: histories, nearest_users, discounts
-- supplies: offers
SELECT
    histories.profile AS via,
    list(histories.item) AS items,
    list(
        CASE $vote
            WHEN 'frequency' THEN 1
            WHEN 'rating' THEN histories.strength::DOUBLE * histories.approval
            ELSE histories.strength
        END * discounts.discount
    ) AS weights
FROM histories
SEMI JOIN nearest_users ON histories.profile = nearest_users.via
INNER JOIN discounts ON histories.item = discounts.item
WHERE histories.strength > 0
GROUP BY histories.profile;
