-- Deals the users with a held-out row into five folds, ten times over, by $seed and their id.
-- One row per user and deal. One deal alone would let luck decide a close verdict.
WITH drawn AS (
    SELECT
        users.user_index,
        (md5_number_lower(concat_ws(chr(31), $seed, users.user_id)) % 9765625)::INTEGER AS ten_digits
    FROM users
    SEMI JOIN held_out ON users.user_index = held_out.user_index
)

SELECT
    drawn.user_index,
    deals.deal::TINYINT AS deal,
    (drawn.ten_digits // pow(5, deals.deal)::INTEGER % 5)::TINYINT AS fold
FROM drawn
CROSS JOIN range(10) AS deals (deal);
