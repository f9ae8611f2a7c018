-- The candidates of one setting that has no trend. One row per user and item.
-- reads: candidates
-- supplies: final_scores
SELECT
    *,
    $settings[1] AS setting
FROM candidates;
