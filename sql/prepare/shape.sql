-- One row of sizes that the later steps plan with.
-- reads: users, profiles, profile_items
SELECT
    (SELECT count(*) FROM users) AS user_count,
    (SELECT coalesce(max(profiles.seen), 0) FROM profiles) AS longest_history,
    coalesce(max(strength), 1)::DOUBLE AS strongest,
    coalesce(bool_and(strength IN (0, 1)), TRUE) AS has_binary_strengths,
    coalesce(bool_and(once IN (0, 1)), TRUE) AS has_binary_pairs
FROM profile_items;
