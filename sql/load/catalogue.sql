-- The catalogue's items. Of an item listed twice, the first row counts.
-- Grain: an item.
WITH firsts AS (
    SELECT
        item_keys.key AS item_key,
        catalogue_rows.place,
        catalogue_rows.name,
        catalogue_rows.category
    FROM catalogue_rows
    INNER JOIN item_keys ON catalogue_rows.item_id = item_keys.written
    WHERE catalogue_rows.reason = 0
    QUALIFY row_number() OVER (PARTITION BY item_keys.key ORDER BY catalogue_rows.place) = 1
)

SELECT
    item_key,
    name,
    category,
    (row_number() OVER (ORDER BY place) - 1)::INTEGER AS catalogue_place
FROM firsts
