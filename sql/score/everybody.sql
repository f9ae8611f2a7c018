-- All users, for the stored lists. One row per user.
-- reads: members
-- supplies: recipients
SELECT
    user_index,
    profile,
    0 AS round
FROM members;
