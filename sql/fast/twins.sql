-- The users that a profile stands for besides its first, as far as a list could reach them.
-- One row per such user; `place` counts from 1 in index order. Items have none.
-- reads: members
SELECT
    profile AS entity,
    user_index AS twin,
    row_number() OVER (PARTITION BY profile ORDER BY user_index)::INTEGER AS place
FROM members
WHERE $side = 'user' AND user_index != profile
QUALIFY place <= $k;
