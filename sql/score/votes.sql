-- Step 4. Each voter gives a vote to each item that it offers. One row per user, voter and item.
-- user-based:  vote = similarity(user, neighbour) * strength(neighbour, item)
-- item-based:  vote = strength(user, own item) * similarity(own item, item)
-- Points are whole numbers, so their sums are exact.
-- reads: voters, offers
SELECT
    voters.user_index,
    unnest(offers.items) AS item,
    ceil(voters.weight * unnest(offers.weights)) AS points,
    voters.via,
    voters.voter
FROM offers
INNER JOIN voters ON offers.via = voters.via;
