-- The histories of the askers whose profiles are $first to $last. One row per user and item.
-- reads: histories, askers
-- supplies: own_history
SELECT
    batch.user_index,
    histories.* EXCLUDE (profile)
FROM histories
INNER JOIN (
    SELECT * FROM askers
    WHERE askers.profile BETWEEN $first AND $last
) AS batch ON histories.profile = batch.profile
WHERE histories.profile BETWEEN $first AND $last;
