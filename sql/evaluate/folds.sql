-- Deals the users with a held-out row into five folds, by $seed and their id. One row per user.
SELECT
    users.user_index,
    (md5_number_lower(concat_ws(chr(31), $seed, users.user_id)) % 5)::INTEGER AS fold
FROM users
SEMI JOIN held_out ON users.user_index = held_out.user_index;
