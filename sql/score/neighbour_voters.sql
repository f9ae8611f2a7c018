-- User-based weights: each of a user's $k nearest users has a say of their similarity.
-- One row per user and neighbour; `voter` is the neighbour's rank. Nobody is their own neighbour.
-- reads: nearest_users, askers
-- supplies: voters, model_voters
WITH batch AS (
    SELECT * FROM askers
    WHERE profile BETWEEN $first AND $last
)

SELECT
    batch.user_index,
    nearest_users.via,
    (nearest_users.rank - coalesce(nearest_users.rank > batch.own_rank, FALSE)::INTEGER)::INTEGER AS voter,
    CASE WHEN $vote = 'frequency' THEN $user_unit ELSE nearest_users.points END::DOUBLE AS weight
FROM nearest_users
INNER JOIN batch ON nearest_users.entity = batch.profile
WHERE
    nearest_users.entity BETWEEN $first AND $last
    AND nearest_users.rank <= $k + 1
    AND nearest_users.neighbour != batch.user_index
    AND voter <= $k;
