-- The users, numbered from 0 in the order of their ids.
-- Grain: a user.
SELECT
    key AS user_index,
    id AS user_id
FROM user_ids
