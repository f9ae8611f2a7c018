-- Items as the entities and profiles as their features. One row per item and profile that likes it.
-- `holders` is how many items have the feature; `copies` is how many users the row stands for.
-- With $within_category a profile is a separate feature in each category, so no pair spans two.
SELECT
    histories.item AS entity,
    if(
        $within_category,
        dense_rank() OVER (ORDER BY histories.profile, ranked_items.category)::INTEGER,
        histories.profile
    ) AS feature,
    histories.strength AS value,
    profiles.liked AS holders,
    profiles.copies
FROM histories
INNER JOIN profiles ON histories.profile = profiles.profile
INNER JOIN ranked_items ON histories.item = ranked_items.item
WHERE histories.strength > 0
ORDER BY entity;
