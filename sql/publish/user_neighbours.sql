-- The view cf.user_neighbours. One row per user and neighbour.
-- A profile's list is its first user's. For a later twin, the twins up to themselves move back by one.
SELECT
    own.user_id,
    nearest_users.rank::INTEGER AS rank,
    CASE
        WHEN other.profile = own.profile AND other.user_index <= own.user_index THEN other.previous_twin_id
        ELSE other.user_id
    END
        AS neighbour_id,
    nearest_users.points / $user_unit AS similarity,
    nearest_users.common
FROM cf.nearest_users
INNER JOIN cf.members AS own ON nearest_users.entity = own.profile
INNER JOIN cf.members AS other ON nearest_users.neighbour = other.user_index;
