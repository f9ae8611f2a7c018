-- Stands in for `catalogue_rows` when there is no catalogue.
-- Grain: no rows.
SELECT
    0 AS place,
    0 AS reason,
    0::BIGINT AS item_id,
    '' AS name,
    '' AS category
WHERE FALSE
