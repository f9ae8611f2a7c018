-- The verdict's comparison by length of history. One row per band.
-- reads: comparisons
SELECT
    shortest,
    greatest(0, 2 * shortest - 1) AS longest,
    * EXCLUDE (grouped_by, shortest, segment, value, baseline_value, personalised_share)
FROM comparisons
WHERE grouped_by = 'history'
ORDER BY shortest;
