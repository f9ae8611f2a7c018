-- The scores of a personal baseline. One row per user and item.
-- reads: baseline, askers, own_history
-- supplies: own_scores
SELECT
    askers.user_index,
    baseline.item,
    greatest(1, ceil(baseline.score::DOUBLE * $own_unit)) AS points
FROM baseline
INNER JOIN askers ON baseline.profile = askers.profile
ANTI JOIN own_history
    ON
        askers.user_index = own_history.user_index
        AND baseline.item = own_history.item
        AND (NOT $repeats OR own_history.strength = 0)
WHERE askers.profile BETWEEN $first AND $last;
