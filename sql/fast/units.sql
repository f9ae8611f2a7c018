-- One row: the fixed points of overlaps and similarities, $point_unit unless the data needs more headroom.
-- `longest` is the most features that an entity has.
-- Whole numbers below 2^53 add up exactly as DOUBLE, in any order, and faster than as BIGINT.
-- A similarity must not exceed $point_unit points. It is at most size^(1 - α - β) on 0/1 data, and otherwise, by the
-- Cauchy-Schwarz inequality, size(a)^(½ - α) * size(b)^(½ - β).
-- reads: sizes
WITH bounds AS (
    SELECT
        max(size) AS largest,
        coalesce(max(length), 0) AS longest,
        CASE
            WHEN $jaccard THEN 1
            WHEN $is_binary THEN max(pow(size, 1 - $alpha - $beta))
            ELSE max(pow(size, 0.5 - $alpha)) * max(pow(size, 0.5 - $beta))
        END AS most_similar
    FROM sizes
)

SELECT
    longest,
    least($point_unit, pow(2, floor(52 - log2(greatest(largest, 1))))) AS overlap_unit,
    $point_unit / pow(2, ceil(log2(greatest(most_similar - 1e-9, 1)))) AS unit
FROM bounds;
