-- The verdict's comparison by the number of items that a user had in training. One row per band.
SELECT
    shortest,
    longest,
    users,
    personalised_users,
    recall,
    baseline_recall,
    gain,
    gain_low,
    gain_high,
    wins,
    losses,
    outcome
FROM cf.history_results
ORDER BY shortest;
