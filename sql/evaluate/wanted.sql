-- The profiles that need a list, with the number of evaluated users that each stands for. One row per profile.
SELECT
    profiles.profile,
    profiles.seen,
    count(*)::INTEGER AS users
FROM evaluated
INNER JOIN profiles ON evaluated.profile = profiles.profile
GROUP BY profiles.profile, profiles.seen
ORDER BY profiles.profile;
