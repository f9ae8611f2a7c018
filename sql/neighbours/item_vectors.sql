-- Items as the entities, and users as their features. One row per item and profile that likes it.
-- With $within_category a profile is a separate feature in each category, so no pair spans two.
-- reads: histories, profiles, ranked_items
-- supplies: vectors, rule_vectors
SELECT
    histories.item AS entity,
    if(
        $within_category,
        dense_rank() OVER (ORDER BY histories.profile, ranked_items.category)::INTEGER,
        histories.profile
    ) AS feature,
    if($as_sets, 1, histories.strength) AS value,
    profiles.liked AS holders,
    profiles.copies,
    histories.since,
    histories.visit
FROM histories
INNER JOIN profiles ON histories.profile = profiles.profile
INNER JOIN ranked_items ON histories.item = ranked_items.item
WHERE histories.strength > 0
ORDER BY entity;
