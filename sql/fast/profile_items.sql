-- The `tastes` of each profile. One row per profile and item, in profile order so that a batch reads a range.
-- reads: tastes, profiles, ranked_items
SELECT
    profiles.profile,
    ranked_items.item,
    tastes.* EXCLUDE (user_index, item_key, last_time)
FROM tastes
INNER JOIN profiles ON tastes.user_index = profiles.profile
INNER JOIN ranked_items ON tastes.item_key = ranked_items.item_key
ORDER BY profiles.profile;
