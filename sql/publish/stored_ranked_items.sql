-- cf.ranked_items: what the macros need to know of an item. One row per item, in index order.
-- reads: ranked_items, items, item_order, item_trends, rule_vectors
WITH counted AS (
    SELECT
        entity,
        sum(copies)::INTEGER AS baskets
    FROM rule_vectors
    GROUP BY entity
)

SELECT
    ranked_items.item,
    items.item_id,
    items.name,
    items.category,
    ranked_items.popularity,
    coalesce(counted.baskets, 0) AS baskets,
    item_order.place,
    item_trends.trend,
    item_trends.demand
FROM ranked_items
INNER JOIN items ON ranked_items.item_key = items.item_key
INNER JOIN item_order ON ranked_items.item = item_order.item
INNER JOIN item_trends ON ranked_items.item = item_trends.item AND item_trends.half_life = $stored_trend
LEFT JOIN counted ON ranked_items.item = counted.entity
ORDER BY ranked_items.item;
