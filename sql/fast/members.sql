-- Each user's profile: the lowest-indexed user with the very same history and era, their twin. One row per user.
-- Neighbours and scores are computed once per profile. Histories are compared by their length and two
-- independent 64-bit digests, which unlike a list need no memory that grows with the history.
-- reads: tastes, users, user_eras
WITH hashed AS (
    SELECT
        user_index,
        item_key,
        strength,
        hash(
            strength,
            approval,
            if($half_life IS NULL, 0, hash(once + 2)),
            if($by_order, hash(since, hash(-1 - visit)), 0),
            if($repeats, hash(orders, hash(-habit)), 0)
        ) AS taste
    FROM tastes
),

digests AS (
    SELECT
        user_index,
        count(*) AS seen,
        count(*) FILTER (WHERE strength > 0) AS liked,
        bit_xor(hash(hash(hash(item_key + 1), taste))) AS first_digest,
        bit_xor(hash(hash(taste, hash(-1 - item_key)))) AS second_digest
    FROM hashed
    GROUP BY user_index
)

SELECT
    users.user_index,
    min(users.user_index) OVER twins AS profile,
    (count(*) OVER twins)::INTEGER AS copies,
    coalesce(user_eras.era, 0) AS era,
    coalesce(digests.seen, 0)::INTEGER AS seen,
    coalesce(digests.liked, 0)::INTEGER AS liked
FROM users
LEFT JOIN digests ON users.user_index = digests.user_index
LEFT JOIN user_eras ON users.user_index = user_eras.user_index
WINDOW twins AS (
    PARTITION BY
        digests.seen, digests.first_digest, digests.second_digest, user_eras.era, if($no_twins, users.user_index, 0)
);
