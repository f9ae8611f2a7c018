-- What an item passes on to those who have it: each of its $item_k nearest, at their similarity * their discount.
-- One row per item, with parallel lists.
-- reads: nearest_items, asked_items, discounts
-- supplies: offers
SELECT
    -1 - nearest_items.entity AS via,
    list(nearest_items.neighbour) AS items,
    list(CASE WHEN $vote = 'frequency' THEN $item_unit ELSE nearest_items.points END * discounts.discount) AS weights
FROM nearest_items
SEMI JOIN asked_items ON nearest_items.entity = asked_items.item
INNER JOIN discounts ON nearest_items.neighbour = discounts.item
WHERE nearest_items.rank <= $item_k
GROUP BY nearest_items.entity;
