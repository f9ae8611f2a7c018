-- The marks, with the overlap that a neighbour must reach to matter: slope * its other_norm + base.
-- One row per entity. This is neighbours/similarities solved for the overlap, a point lower for rounding.
-- with: hubs/sure_pairs as pairs, neighbours/similarities
WITH proven AS (
    SELECT
        entity,
        (max(points) - 1) / $unit AS similarity
    FROM similarities
    GROUP BY entity
),

rates AS (
    SELECT
        entity,
        $overlap_unit * similarity / if($jaccard, 1 + similarity, 1) AS rate
    FROM proven
)

SELECT
    marks.*,
    coalesce(rates.rate, 0) * if($jaccard, 1, sizes.own_norm) AS slope,
    coalesce(rates.rate, 0) * ($shrinkage + if($jaccard, sizes.size, 0)) AS base
FROM marks
INNER JOIN sizes ON marks.entity = sizes.entity
LEFT JOIN rates ON marks.entity = rates.entity
ORDER BY marks.entity;
