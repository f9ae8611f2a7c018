-- The known items of $basket, as a history. One row per item.
-- with: macros/cf_items
WITH cf_basket AS (
    SELECT cf_item
    FROM cf_items
    WHERE cf_item_id IN (SELECT cf.as_item_id(unnest($basket::VARCHAR[])))
)

SELECT
    0 AS profile,
    cf_item AS item,
    1 AS strength,
    1 AS approval
FROM cf_basket;
