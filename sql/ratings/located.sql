-- The rows of `cells` as entity and feature for $method, each with its centre and its fallback prediction.
-- One row per user and item. Somebody with no rating has no bias.
-- reads: cells, rating_offsets
SELECT
    cells.*,
    CASE WHEN $method = 'user' THEN cells.user_index ELSE cells.item END AS entity,
    CASE WHEN $method = 'user' THEN cells.item ELSE cells.user_index END AS feature,
    overall.centre + coalesce(of_user.centre, 0) + coalesce(of_item.centre, 0) AS centre,
    overall.bias + coalesce(of_user.bias, 0) + coalesce(of_item.bias, 0) AS fallback
FROM cells
INNER JOIN rating_offsets AS overall ON overall.side = 'all'
LEFT JOIN rating_offsets AS of_user ON of_user.side = 'user' AND cells.user_index = of_user.entity
LEFT JOIN rating_offsets AS of_item ON of_item.side = 'item' AND cells.item = of_item.entity;
