-- The items of each profile. One row per profile and item, in profile order so that a batch reads a range.
-- with: frame/tastes
SELECT
    profiles.profile,
    ranked_items.item,
    tastes.strength,
    tastes.approval
FROM tastes
INNER JOIN profiles ON tastes.user_index = profiles.profile
INNER JOIN ranked_items ON tastes.item_key = ranked_items.item_key
ORDER BY profiles.profile;
