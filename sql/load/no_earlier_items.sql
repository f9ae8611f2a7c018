-- Stands in for `earlier_items` in a fresh load.
-- Grain: no rows.
SELECT
    0::BIGINT AS item_id,
    '' AS name,
    '' AS category,
    0 AS catalogue_place,
    0 AS item_key
WHERE FALSE
