-- Users as the entities, and items as their features. One row per profile and liked item.
-- `holders` is how many entities have the feature; `copies` is how many features the row stands for.
-- reads: histories, ranked_items
-- supplies: vectors
SELECT
    histories.profile AS entity,
    histories.item AS feature,
    histories.strength AS value,
    ranked_items.popularity AS holders,
    1 AS copies
FROM histories
INNER JOIN ranked_items ON histories.item = ranked_items.item
WHERE histories.strength > 0
ORDER BY entity;
