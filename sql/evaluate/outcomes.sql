-- How each list of the $settings did. One row per setting and user with a hit; everybody else scores 0 on all of these.
-- The ideal list has min($top, relevant) hits. `value` is the revenue of the choices found.
-- reads: all_lists, targets, evaluated
-- supplies: all_outcomes
WITH hits AS (
    SELECT
        all_lists.setting,
        targets.user_index,
        targets.value,
        list_position(all_lists.items, targets.item) AS rank
    FROM all_lists
    INNER JOIN targets
        ON
            all_lists.profile = targets.profile
            AND all_lists.round = targets.round
            AND targets.user_index BETWEEN all_lists.user_index AND all_lists.last_twin
    WHERE
        list_contains($settings, all_lists.setting)
        AND ($round IS NULL OR all_lists.round = $round)
        AND targets.liked
        AND rank IS NOT NULL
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
        count(*)::INTEGER AS hits,
        min(rank) AS first_hit,
        exact_sum(1 / log2(rank + 1)) AS gain,
        exact_sum(nth / rank) AS precisions,
        money_sum(value) AS value
    FROM numbered
    GROUP BY setting, user_index
),

ideals AS (
    SELECT
        steps.best,
        sum(1 / log2(steps.best + 1)) OVER (ORDER BY steps.best) AS gain
    FROM range(1, $top + 1) AS steps (best)
)

SELECT
    per_user.setting,
    per_user.user_index,
    per_user.hits,
    per_user.hits / evaluated.relevant AS recall,
    per_user.gain / ideals.gain AS ndcg,
    1 / per_user.first_hit AS reciprocal_rank,
    per_user.precisions / ideals.best AS average_precision,
    per_user.value
FROM per_user
INNER JOIN evaluated ON per_user.user_index = evaluated.user_index
INNER JOIN ideals ON least($top, evaluated.relevant) = ideals.best;
