-- cf.members. One row per user.
-- reads: members, users, own_ranks
SELECT
    users.user_id,
    members.user_index,
    members.profile,
    own_ranks.own_rank,
    members.liked
FROM members
INNER JOIN users ON members.user_index = users.user_index
LEFT JOIN own_ranks ON members.user_index = own_ranks.user_index
ORDER BY members.user_index;
