-- The items of the log and the catalogue, numbered as user_keys numbers the users. One row per item.
-- reads: joint_rows, listings
WITH item_ids AS (
    SELECT DISTINCT item_id FROM joint_rows
    UNION
    SELECT item_id FROM listings
    WHERE catalogue_place IS NOT NULL
)

SELECT
    item_id,
    (
        row_number() OVER (
            ORDER BY
                CASE
                    WHEN typeof(item_id) = 'VARCHAR' AND regexp_full_match(item_id::VARCHAR, '-?\d+')
                        THEN item_id::BIGNUM
                END NULLS LAST,
                item_id
        ) - 1
    )::INTEGER AS item_key
FROM item_ids
