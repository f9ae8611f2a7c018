-- The stored user ids in the two parts of split_ids. One row per user.
-- reads: earlier_users
SELECT
    user_index,
    CASE WHEN try_cast(user_id AS BIGINT)::VARCHAR = user_id::VARCHAR THEN try_cast(user_id AS BIGINT) END
        AS user_number,
    CASE WHEN user_number IS NULL THEN user_id::VARCHAR END AS user_rest
FROM earlier_users
