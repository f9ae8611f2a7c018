-- Step 2. How alike two entities are. One row per pair with $min_overlap shared features or more.
-- similarity(a, b) = overlap / (size(a)^α * size(b)^β + shrinkage)     Jaccard divides by the union instead
-- `points` is that in $unit, so that equal similarities are equal numbers.
-- reads: pair_overlaps, sizes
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
FROM pair_overlaps AS pairs
INNER JOIN sizes AS other ON pairs.neighbour = other.entity
INNER JOIN (
    SELECT * FROM sizes AS batch
    WHERE batch.entity BETWEEN $first AND $last
) AS own ON pairs.entity = own.entity
-- Where terms can cancel, less than one point for each is what rounding left of a zero.
WHERE
    pairs.overlap > CASE WHEN $is_centred THEN pairs.common ELSE 0 END
    AND ($min_overlap = 1 OR pairs.common >= $min_overlap);
