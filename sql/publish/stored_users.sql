-- cf.users. One row per user.
-- reads: users
SELECT
    user_id,
    user_index,
    segment
FROM users
ORDER BY user_index;
