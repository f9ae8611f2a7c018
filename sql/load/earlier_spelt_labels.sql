-- The stored labels, under the ids that their items will be stored with. One row per label.
-- reads: earlier_labels, earlier_item_ids
WITH split_labels AS (
    SELECT
        earlier_labels.* EXCLUDE (item_key, item_ending),
        earlier_item_ids.catalogue_place,
        earlier_item_ids.item_number,
        coalesce(earlier_item_ids.item_rest, earlier_labels.item_ending) AS item_rest
    FROM earlier_labels
    INNER JOIN earlier_item_ids ON earlier_labels.item_key = earlier_item_ids.item_key
)

SELECT
    * EXCLUDE (item_number, item_rest),
    $item_spelling AS item_id,
    CASE WHEN item_number IS NOT NULL AND NOT $exact_items THEN item_rest END AS item_ending
FROM split_labels
