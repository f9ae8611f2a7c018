-- The known items of $basket as a history, the last one the latest. One row per item.
-- reads: cf_items
-- supplies: own_history
WITH cf_given AS (
    SELECT
        cf.item_id_of(unnest($basket::VARCHAR[])) AS cf_id,
        generate_subscripts($basket::VARCHAR[], 1) AS cf_step
)

SELECT
    0 AS user_index,
    cf_items.cf_item AS item,
    1 AS strength,
    1 AS approval,
    row_number() OVER (ORDER BY max(cf_given.cf_step) DESC) - 1 AS since,
    1 AS habit
FROM cf_items
INNER JOIN cf_given ON cf_items.cf_item_id = cf_given.cf_id
CROSS JOIN range(cf.check_model($model_id))
GROUP BY cf_items.cf_item;
