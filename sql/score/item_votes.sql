-- Item-based votes: each item that a profile likes gives its similarity to each of its neighbours.
-- One row per profile, own item (`voter`) and item. Points are whole numbers.
WITH voters AS (
    SELECT
        profile,
        item,
        CASE $vote
            WHEN 'frequency' THEN 1
            WHEN 'rating' THEN strength::DOUBLE * approval
            ELSE strength
        END AS weight
    FROM own_history
    WHERE strength > 0
)

SELECT
    voters.profile,
    unnest(item_offers.items) AS item,
    ceil(voters.weight * unnest(item_offers.weights)) AS points,
    'item' AS side,
    voters.item AS voter
FROM item_offers
INNER JOIN voters ON item_offers.via = voters.item;
