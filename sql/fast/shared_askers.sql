-- One list serves a run of twins, from `user_index` to `last_twin`. One row per run and round.
-- Twins part only where somebody else ties with them as a neighbour and stands between them by index.
-- reads: recipients, profiles, own_ranks
-- supplies: askers
WITH runs AS (
    SELECT
        min(recipients.user_index) AS user_index,
        max(recipients.user_index) AS last_twin,
        recipients.profile,
        recipients.round,
        count(*)::INTEGER AS users,
        min(own_ranks.own_rank) AS own_rank
    FROM recipients
    LEFT JOIN own_ranks ON recipients.user_index = own_ranks.user_index
    WHERE $round IS NULL OR recipients.round = $round
    GROUP BY recipients.profile, recipients.round, own_ranks.others_ahead
)

SELECT
    runs.*,
    profiles.era
FROM runs
INNER JOIN profiles ON runs.profile = profiles.profile
ORDER BY runs.profile;
