-- The body of cf.similar_users: a user's $top nearest neighbours. One row per rank.
-- reads: cf_asker
SELECT
    row_number() OVER (ORDER BY user_neighbours.rank)::INTEGER AS rank,
    user_neighbours.neighbour_id,
    user_neighbours.similarity,
    user_neighbours.common
FROM cf.user_neighbours
INNER JOIN cf_asker ON user_neighbours.user_id = cf_asker.user_id
WHERE user_neighbours.common >= (SELECT $min_overlap)
QUALIFY row_number() OVER (ORDER BY user_neighbours.rank) <= $top
ORDER BY user_neighbours.rank;
