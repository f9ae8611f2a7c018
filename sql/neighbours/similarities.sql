-- The one similarity, for users and items alike. One row per pair with $min_overlap shared features or more.
-- similarity = overlap / (size(a)^α * size(b)^β + $shrinkage); Jaccard divides by the union instead.
-- `points` is that in $unit, so that equal similarities are equal numbers.
SELECT
    pairs.entity,
    pairs.neighbour,
    pairs.common,
    greatest(
        1,
        (
            pairs.overlap * ($unit / $overlap_unit) / (
                $shrinkage + CASE
                    WHEN $jaccard THEN own.size + other.size - pairs.overlap / $overlap_unit
                    ELSE own.own_norm * other.other_norm
                END
            )
        )::BIGINT
    ) AS points
FROM pairs
INNER JOIN sizes AS other ON pairs.neighbour = other.entity
INNER JOIN (
    SELECT * FROM sizes AS batch
    WHERE batch.entity BETWEEN $first AND $last
) AS own ON pairs.entity = own.entity
WHERE pairs.overlap > 0 AND pairs.common >= $min_overlap;
