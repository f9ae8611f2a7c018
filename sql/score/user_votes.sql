-- User-based votes: each of a profile's first $k neighbours gives its similarity to each of its items.
-- One row per profile, neighbour (`voter` is its rank) and item. Points are whole numbers.
WITH voters AS (
    SELECT
        entity,
        rank,
        via,
        CASE WHEN $vote = 'frequency' THEN $user_unit ELSE points END::DOUBLE AS weight
    FROM own_neighbours
    WHERE rank <= $k
)

SELECT
    voters.entity AS profile,
    unnest(user_offers.items) AS item,
    ceil(voters.weight * unnest(user_offers.weights)) AS points,
    'user' AS side,
    voters.rank::INTEGER AS voter
FROM user_offers
INNER JOIN voters ON user_offers.via = voters.via;
