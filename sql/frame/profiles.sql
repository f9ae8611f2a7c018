-- The distinct histories. One row per profile: how many users have it (`copies`), and its length.
SELECT
    profile,
    copies,
    seen,
    liked
FROM members
WHERE user_index = profile
ORDER BY profile;
