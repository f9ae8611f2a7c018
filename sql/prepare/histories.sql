-- The items of each profile: the users who have one same history. One row per profile and item.
-- reads: profile_items
SELECT * EXCLUDE (once) REPLACE (CASE WHEN $ignores_counts THEN once ELSE strength END AS strength)
FROM profile_items;
