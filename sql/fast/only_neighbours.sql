-- The neighbours in those rows. One row per item and rank.
-- reads: neighbours_and_rules
-- supplies: stored_item_neighbours
SELECT * EXCLUDE (consequent, rule_common)
FROM neighbours_and_rules
WHERE neighbour IS NOT NULL;
