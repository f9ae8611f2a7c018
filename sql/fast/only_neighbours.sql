-- The neighbours among those rows. One row per item and rank.
-- reads: neighbours_and_rules
-- supplies: stored_item_neighbours
SELECT * FROM neighbours_and_rules
WHERE rank IS NOT NULL;
