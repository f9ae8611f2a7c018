-- The view cf.rules: "an order with this item also has that one". One row per item and consequent.
-- In a log without orders, all that a user has chosen is one basket.
SELECT
    own.item_id AS antecedent_id,
    own.name AS antecedent_name,
    other.item_id AS consequent_id,
    other.name AS consequent_name,
    item_rules.common,
    item_rules.common / $baskets AS support,
    item_rules.common / own.baskets AS confidence,
    item_rules.common / own.baskets / (other.baskets / $baskets) AS lift
FROM cf.item_rules
INNER JOIN cf.ranked_items AS own ON item_rules.entity = own.item
INNER JOIN cf.ranked_items AS other ON item_rules.neighbour = other.item;
