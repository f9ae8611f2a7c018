-- The verdict's comparison by the number of items that a user had in training. One row per band.
SELECT *
FROM cf.history_results
ORDER BY shortest;
