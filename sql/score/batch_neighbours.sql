-- The neighbours of the profiles from $first to $last. One row per profile and rank.
SELECT *
FROM nearest_users
WHERE entity BETWEEN $first AND $last;
