-- The body of cf.bought_together: the $top eligible items that share most orders with an item. One row per rank.
-- reads: cf_subject, cf_eligible, rules
SELECT
    row_number() OVER (ORDER BY rules.common DESC, cf_eligible.item ASC)::INTEGER AS rank,
    cf_eligible.item_id,
    cf_eligible.name,
    rules.common,
    rules.confidence,
    rules.lift
FROM rules
INNER JOIN cf_subject ON rules.antecedent_id = cf_subject.item_id
INNER JOIN cf_eligible ON rules.consequent_id = cf_eligible.item_id
WHERE rules.common >= (SELECT $min_overlap)
QUALIFY rank <= $top
ORDER BY rank;
