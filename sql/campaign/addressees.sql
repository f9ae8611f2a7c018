-- The users who get a list. One row per user. Twins share a list only within a `round`, so whoever was sent
-- something has a round of their own.
-- reads: members, mailed_users, sent_pairs
-- supplies: recipients
SELECT
    members.user_index,
    members.profile,
    if(members.user_index IN (SELECT sent_pairs.user_index FROM sent_pairs), members.user_index + 1, 0) AS round,
    mailed_users.user_id
FROM members
INNER JOIN mailed_users ON members.user_index = mailed_users.user_index;
