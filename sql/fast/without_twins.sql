-- `with_twins` where every profile is one user. One row per profile and rank.
-- reads: top_k
-- supplies: nearest_users
SELECT
    *,
    neighbour AS via
FROM top_k;
