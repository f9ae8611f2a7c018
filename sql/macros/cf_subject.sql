-- The item asked about: one row, or none if unknown.
SELECT ranked_items.*
FROM cf.ranked_items
INNER JOIN (SELECT cf.as_item_id($for_item) AS id) AS given ON ranked_items.item_id = given.id;
