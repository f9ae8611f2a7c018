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

numbered AS (
    SELECT
        *,
        row_number() OVER (PARTITION BY setting, user_index ORDER BY rank) AS nth
    FROM hits
),

per_user AS (
    SELECT
        setting,
        user_index,
        count(*) AS hits,
        min(rank) AS first_hit,
        sum(round(pow(2, 40) / log2(rank + 1))) / pow(2, 40) AS gain,
        sum(round(pow(2, 40) * nth / rank)) / pow(2, 40) AS precisions
    FROM numbered
    GROUP BY setting, user_index
),

ideals AS (
    SELECT
        places.best,
        sum(1 / log2(places.best + 1)) OVER (ORDER BY places.best) AS gain
    FROM range(1, $top + 1) AS places (best)
)

SELECT
    per_user.setting,
    per_user.user_index,
    per_user.hits,
    (pow(2, 30) * per_user.hits / evaluated.relevant)::BIGINT AS recall,
    (pow(2, 30) * per_user.gain / ideals.gain)::BIGINT AS ndcg,
    (pow(2, 30) / per_user.first_hit)::BIGINT AS reciprocal_rank,
    (pow(2, 30) * per_user.precisions / ideals.best)::BIGINT AS average_precision
FROM per_user
INNER JOIN evaluated ON per_user.user_index = evaluated.user_index
INNER JOIN ideals ON least($top, evaluated.relevant) = ideals.best;
