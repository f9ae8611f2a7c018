-- The view cf.rules: "who chose this item also chose that one". One row per stored pair of item neighbours.
-- $choosers is the number of users with a liked item.
SELECT
    own.item_id AS antecedent_id,
    own.name AS antecedent_name,
    other.item_id AS consequent_id,
    other.name AS consequent_name,
    nearest_items.common,
    nearest_items.common / $choosers AS support,
    nearest_items.common / own.popularity AS confidence,
    nearest_items.common / own.popularity / (other.popularity / $choosers) AS lift
FROM cf.nearest_items
INNER JOIN cf.ranked_items AS own ON nearest_items.entity = own.item
INNER JOIN cf.ranked_items AS other ON nearest_items.neighbour = other.item;
