-- Co-occurrence, by a self-join on the feature. One row per entity of the batch and entity that shares a
-- feature with it, itself included.
-- overlap = Σ value(a) * value(b) * holders^-$gamma, in $overlap_unit; common = the number of shared features.
WITH weighted AS (
    SELECT
        entity,
        feature,
        copies::DOUBLE AS copies,
        value * pow(holders, -$gamma) * $overlap_unit AS weight,
        round(weight) * copies AS binary_term
    FROM own_probes
)

SELECT
    weighted.entity,
    postings.entity AS neighbour,
    -- All three agree. DuckDB keeps only the branch that applies, and the first two are cheaper.
    CASE
        WHEN $is_binary AND $gamma = 0 THEN sum(weighted.copies) * $overlap_unit
        WHEN $is_binary THEN sum(weighted.binary_term)
        ELSE sum(round(weighted.weight * postings.value) * weighted.copies)
    END AS overlap,
    sum(weighted.copies) AS common
FROM postings
INNER JOIN weighted ON postings.feature = weighted.feature
GROUP BY weighted.entity, postings.entity;
