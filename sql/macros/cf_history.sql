-- The history of the user asked about. One row per item. An item to $ignore stays seen, but is no evidence.
-- reads: cf_items, cf_asker
-- supplies: own_history
WITH cf_ignored AS (
    SELECT cf_item
    FROM cf_items
    WHERE $ignore IS NOT NULL AND cf_item_id IN (SELECT cf.item_id_of(unnest($ignore::VARCHAR[])))
)

SELECT
    cf_asker.user_index,
    histories.item,
    CASE WHEN cf_ignored.cf_item IS NULL THEN histories.strength ELSE 0 END AS strength,
    histories.approval,
    histories.since,
    histories.habit,
    cf_ignored.cf_item IS NOT NULL AND histories.strength > 0 AS ignored
FROM cf.histories
INNER JOIN cf_asker ON histories.profile = cf_asker.profile
LEFT JOIN cf_ignored ON histories.item = cf_ignored.cf_item;
