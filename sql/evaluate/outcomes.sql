-- How each list did. One row per setting and user with a hit; everybody else scores 0 on all of these.
-- Shares are in 2^-30, so that their sums are exact. The ideal list has min($top, relevant) hits.
WITH hits AS (
    SELECT
        lists.setting,
        targets.user_index,
        list_position(lists.items, targets.item) AS rank
    FROM lists
    INNER JOIN targets ON lists.profile = targets.profile
    WHERE targets.liked AND rank IS NOT NULL
),

per_user AS (
    SELECT
        setting,
        user_index,
        list_sort(list(rank)) AS ranks
    FROM hits
    GROUP BY setting, user_index
),

ideals AS (
    SELECT
        best,
        sum(1 / log2(best + 1)) OVER (ORDER BY best) AS gain
    FROM range(1, $top + 1) AS places (best)
)

SELECT
    per_user.setting,
    per_user.user_index,
    len(per_user.ranks) AS hits,
    (pow(2, 30) * hits / evaluated.relevant)::BIGINT AS recall,
    (pow(2, 30) * list_sum(list_transform(per_user.ranks, lambda r: 1 / log2(r + 1))) / ideals.gain)::BIGINT
        AS ndcg,
    (pow(2, 30) / per_user.ranks[1])::BIGINT AS reciprocal_rank,
    (pow(2, 30) * list_sum(list_transform(per_user.ranks, lambda r, nth: nth / r)) / ideals.best)::BIGINT
        AS average_precision
FROM per_user
INNER JOIN evaluated ON per_user.user_index = evaluated.user_index
INNER JOIN ideals ON least($top, evaluated.relevant) = ideals.best;
