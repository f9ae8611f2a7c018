-- Stands in for `earlier_labels` in a fresh load.
-- Grain: no rows.
SELECT
    0 AS item_key,
    '' AS name,
    '' AS category,
    0::BIGINT AS rows,
    FALSE AS is_listed
WHERE FALSE
