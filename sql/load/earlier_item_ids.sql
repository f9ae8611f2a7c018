-- The stored item ids in the two parts of split_ids. One row per item.
-- reads: earlier_items
SELECT
    item_key,
    catalogue_place,
    CASE WHEN try_cast(item_id AS BIGINT)::VARCHAR = item_id::VARCHAR THEN try_cast(item_id AS BIGINT) END
        AS item_number,
    CASE WHEN item_number IS NULL THEN item_id::VARCHAR END AS item_rest
FROM earlier_items
