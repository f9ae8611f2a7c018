-- The users who get a list. One row per user.
-- reads: users, listed_users
SELECT
    user_index,
    user_id
FROM users
WHERE NOT $has_users OR user_index IN (SELECT listed_users.user_index FROM listed_users);
