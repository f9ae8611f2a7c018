-- Items as the entities, and users as their features. One row per item and profile that likes it.
-- reads: histories, profiles
-- supplies: vectors, rule_vectors
SELECT
    histories.item AS entity,
    histories.profile AS feature,
    if($as_sets, 1, histories.strength) AS value,
    profiles.liked AS holders,
    profiles.copies,
    histories.since,
    histories.visit
FROM histories
INNER JOIN profiles ON histories.profile = profiles.profile
WHERE histories.strength > 0
ORDER BY entity;
