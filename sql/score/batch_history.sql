-- The histories of the `wanted` profiles from $first to $last. One row per profile and item.
SELECT histories.*
FROM histories
SEMI JOIN (
    SELECT wanted.profile FROM wanted
    WHERE wanted.profile BETWEEN $first AND $last
) AS batch ON histories.profile = batch.profile
WHERE histories.profile BETWEEN $first AND $last;
