-- The view cf.user_neighbours: the list of a user's profile, less the user. One row per user and neighbour.
WITH listed AS (
    SELECT
        own.user_id,
        (nearest_users.rank - coalesce(nearest_users.rank > own.own_rank, FALSE)::INTEGER)::INTEGER AS rank,
        other.user_id AS neighbour_id,
        nearest_users.points / $user_unit AS similarity,
        nearest_users.common
    FROM cf.nearest_users
    INNER JOIN cf.members AS own ON nearest_users.entity = own.profile
    INNER JOIN cf.members AS other ON nearest_users.neighbour = other.user_index
    WHERE nearest_users.neighbour != own.user_index
)

SELECT * FROM listed
WHERE rank <= $user_k;
