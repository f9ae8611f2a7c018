-- The distinct histories. One row per profile: how many users have it (`copies`), and its length.
-- reads: members
SELECT * EXCLUDE (user_index)
FROM members
WHERE user_index = profile
ORDER BY profile;
