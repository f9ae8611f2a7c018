-- The body of cf.similar_items: an item's $top nearest eligible neighbours. One row per rank.
-- reads: cf_subject, cf_eligible
SELECT
    row_number() OVER (ORDER BY nearest_items.rank)::INTEGER AS rank,
    cf_eligible.item_id AS neighbour_id,
    cf_eligible.name AS neighbour_name,
    nearest_items.points / $item_unit AS similarity,
    nearest_items.common
FROM cf.nearest_items
INNER JOIN cf_subject ON nearest_items.entity = cf_subject.item
INNER JOIN cf_eligible ON nearest_items.neighbour = cf_eligible.item
WHERE nearest_items.common >= (SELECT $min_overlap)
QUALIFY row_number() OVER (ORDER BY nearest_items.rank) <= $top
ORDER BY nearest_items.rank;
