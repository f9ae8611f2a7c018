-- The comparison with the baseline by length of history. One row per band.
SELECT
    shortest,
    greatest(0, 2 * shortest - 1) AS longest,
    * EXCLUDE (shortest)
FROM comparisons
WHERE shortest IS NOT NULL
ORDER BY shortest;
