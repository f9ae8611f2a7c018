-- The rules among those rows. One row per item and consequent.
-- reads: neighbours_and_rules
-- supplies: item_rules
SELECT * EXCLUDE (rank, points) FROM neighbours_and_rules
WHERE rank IS NULL;
