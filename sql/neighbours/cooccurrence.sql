-- Step 1. What two entities share, by a self-join on the feature. One row per pair, an entity with itself included.
-- overlap(a, b) = Σ value(a, f) * value(b, f) * holders(f)^-γ     over the shared features f, in $overlap_unit
-- common(a, b)  = the number of those features
-- reads: probes, postings
-- supplies: pair_overlaps
WITH own AS (
    SELECT
        * REPLACE (copies::DOUBLE AS copies),
        value * pow(holders, -$gamma) * $overlap_unit AS weight,
        round(weight) * copies AS binary_term
    FROM probes
)

SELECT
    own.entity,
    other.entity AS neighbour,
    -- The last branch is the formula. DuckDB keeps only the one that applies, and the first two are cheaper.
    CASE
        WHEN $is_binary AND $gamma = 0 THEN sum(own.copies) * $overlap_unit
        WHEN $is_binary THEN sum(own.binary_term)
        ELSE sum(round(own.weight * other.value) * own.copies)
    END AS overlap,
    sum(own.copies) AS common
FROM postings AS other
INNER JOIN own ON other.feature = own.feature
WHERE $promising
GROUP BY own.entity, other.entity;
