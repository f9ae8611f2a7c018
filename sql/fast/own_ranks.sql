-- Where a user stands in the list of their own profile, and how many others come first. One row per user who is in it.
-- reads: nearest_users
SELECT
    neighbour AS user_index,
    rank AS own_rank,
    rank - row_number() OVER (PARTITION BY entity ORDER BY rank) AS others_ahead
FROM nearest_users
WHERE via = entity;
