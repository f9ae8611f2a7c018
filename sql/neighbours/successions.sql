-- Step 1 for `next`: co-occurrence with a direction, of items at most $window_size places apart. One row per pair.
-- overlap(a, b) = Σ value(a) * value(b) * history length^-γ * gap^-$gap_power * direction
-- direction     = 1 if b came after a, $backward if before, and the mean of the two if at the same moment
-- Histories are joined in blocks of $window_size places, so the work is linear in the log.
-- reads: probes, postings
-- supplies: pair_overlaps
WITH own AS (
    SELECT
        * REPLACE (copies::DOUBLE AS copies),
        value * pow(holders, -$gamma) * $overlap_unit AS weight,
        since // $window_size + unnest([-1, 0, 1]) AS block
    FROM probes
)

SELECT
    own.entity,
    other.entity AS neighbour,
    sum(round(
        own.weight * other.value * pow(abs(own.since - other.since), -$gap_power)
        * CASE
            WHEN other.visit < own.visit THEN 1
            WHEN other.visit > own.visit THEN $backward
            ELSE (1 + $backward) / 2
        END
    ) * own.copies) AS overlap,
    sum(own.copies) AS common
FROM postings AS other
INNER JOIN own ON other.feature = own.feature AND other.since // $window_size = own.block
WHERE abs(own.since - other.since) BETWEEN 1 AND $window_size
GROUP BY own.entity, other.entity;
