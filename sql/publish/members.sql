-- cf.members. One row per user.
SELECT
    users.user_id,
    members.user_index,
    members.profile,
    lag(users.user_id) OVER (PARTITION BY members.profile ORDER BY members.user_index) AS previous_twin_id
FROM members
INNER JOIN users ON members.user_index = users.user_index
ORDER BY members.user_index;
