-- The item asked about: one row, or none if unknown.
SELECT ranked_items.*
FROM (SELECT cf.as_item_id($for_item) AS cf_id) AS given
INNER JOIN cf.ranked_items ON given.cf_id = ranked_items.item_id;
