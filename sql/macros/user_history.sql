-- The history of the user asked about. One row per item. An item to $ignore stays seen, but is no evidence.
SELECT
    histories.profile,
    histories.item,
    if(
        $ignore IS NOT NULL AND histories.item IN (
            SELECT ranked_items.item FROM cf.ranked_items
            WHERE ranked_items.item_id IN (SELECT cf.as_item_id(unnest($ignore::VARCHAR[])))
        ),
        0,
        histories.strength
    ) AS strength,
    histories.approval
FROM cf.histories
INNER JOIN cf_asker ON histories.profile = cf_asker.profile;
