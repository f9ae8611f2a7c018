-- Each user's profile: the lowest-indexed user with the very same history. One row per user.
-- Neighbours and scores are computed once per profile. Histories are compared by their length and two
-- independent 64-bit digests, which unlike a list need no memory that grows with the history.
-- with: frame/tastes
WITH digests AS (
    SELECT
        user_index,
        count(*) AS seen,
        count(*) FILTER (WHERE strength > 0) AS liked,
        bit_xor(hash(hash(hash(item_key + 1), strength, approval))) AS first_digest,
        bit_xor(hash(hash(approval, strength, hash(-1 - item_key)))) AS second_digest
    FROM tastes
    GROUP BY user_index
)

SELECT
    users.user_index,
    min(users.user_index) OVER twins AS profile,
    (count(*) OVER twins)::INTEGER AS copies,
    coalesce(digests.seen, 0)::INTEGER AS seen,
    coalesce(digests.liked, 0)::INTEGER AS liked
FROM users
LEFT JOIN digests ON users.user_index = digests.user_index
WINDOW twins AS (PARTITION BY digests.seen, digests.first_digest, digests.second_digest);
