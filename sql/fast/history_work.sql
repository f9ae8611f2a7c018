-- What it costs to hold each place of a list against the user's history. One row per profile.
-- reads: askers, profiles
-- supplies: work
SELECT
    askers.profile AS entity,
    0 AS votes,
    (sum(profiles.seen) * $top + 1)::BIGINT AS work
FROM askers
INNER JOIN profiles ON askers.profile = profiles.profile
GROUP BY askers.profile;
