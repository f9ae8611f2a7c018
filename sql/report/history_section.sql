-- The verdict by the number of items that a user had before the test. One row per band of 30 users or more,
-- so that none describes a person. `undrawn_users` are in the smaller bands.
SELECT
    shortest,
    longest,
    users,
    recall,
    baseline_recall,
    gain,
    gain_low,
    gain_high,
    outcome,
    (SELECT verdict.users FROM cf.verdict) - sum(users) OVER () AS undrawn_users
FROM cf.history_results
WHERE users >= 30
ORDER BY shortest;
