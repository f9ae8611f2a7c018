-- Co-occurrence. One row per entity of the batch and entity that shares a feature with it, itself included.
-- overlap = Σ value(a) * value(b) * holders^-$gamma, in $overlap_unit; common = the number of shared features.
SELECT
    entity,
    neighbour,
    -- All three agree. DuckDB keeps only the branch that applies, and the first two are cheaper.
    CASE
        WHEN $is_binary AND $gamma = 0 THEN sum(copies) * $overlap_unit
        WHEN $is_binary THEN sum(binary_term)
        ELSE sum(round(weight * value) * copies)
    END AS overlap,
    sum(copies) AS common
FROM matches
GROUP BY entity, neighbour;
