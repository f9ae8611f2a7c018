-- Items as the entities, and orders as their features. One row per item and order.
-- reads: order_items
-- supplies: vectors, rule_vectors
SELECT
    item AS entity,
    basket AS feature,
    1::FLOAT AS value,
    1 AS holders,
    1 AS copies
FROM order_items
ORDER BY entity;
