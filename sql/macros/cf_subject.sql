-- The item asked about: one row, or none if unknown.
SELECT ranked_items.*
FROM (SELECT cf.item_id_of($for_item) AS cf_id) AS given
INNER JOIN cf.ranked_items ON given.cf_id = ranked_items.item_id
CROSS JOIN range(cf.check_model($model_id));
