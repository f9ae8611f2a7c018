-- Each item's rules with the highest confidence, which is the order of `common`. One row per item and consequent.
-- reads: pair_overlaps
-- supplies: item_rules
WITH keyed AS (
    SELECT
        entity,
        pair_key(common::BIGINT, neighbour, 0, 1) AS key
    FROM pair_overlaps
    WHERE neighbour != entity AND common >= $min_overlap
)

SELECT
    entity,
    pair_neighbour(key, 1) AS neighbour,
    pair_points(key) AS common
FROM keyed
QUALIFY row_number() OVER (PARTITION BY entity ORDER BY key DESC) <= $rules_kept;
