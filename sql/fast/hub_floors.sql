-- The marks, with the overlap that a neighbour must reach to matter: slope * its other_norm + base.
-- One row per entity. This is `similarity` solved for the overlap, a point lower for rounding.
-- Here `pair_overlaps` are the sure_pairs.
-- reads: similarity, hub_marks, sizes
WITH proven AS (
    SELECT
        entity,
        (max(points) - 1) / $unit AS similarity
    FROM similarity
    GROUP BY entity
),

rates AS (
    SELECT
        entity,
        $overlap_unit * similarity / if($jaccard, 1 + similarity, 1) AS rate
    FROM proven
)

SELECT
    hub_marks.*,
    coalesce(rates.rate, 0) * if($jaccard, 1, sizes.own_norm) AS slope,
    coalesce(rates.rate, 0) * ($shrinkage + if($jaccard, sizes.size, 0)) AS base
FROM hub_marks
INNER JOIN sizes ON hub_marks.entity = sizes.entity
LEFT JOIN rates ON hub_marks.entity = rates.entity
ORDER BY hub_marks.entity;
