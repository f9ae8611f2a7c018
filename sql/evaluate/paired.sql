-- Each evaluated user's result beside the better baseline's. One row per user; shares are in 2^-30.
-- A user is measured under the setting that did best on the other four folds, so that the rows which choose
-- a setting never also measure it.
WITH totals AS (
    SELECT
        outcomes.setting,
        folds.fold,
        sum(outcomes.recall) AS recall,
        sum(outcomes.ndcg) AS ndcg
    FROM outcomes
    INNER JOIN folds ON outcomes.user_index = folds.user_index
    GROUP BY outcomes.setting, folds.fold
),

picks AS (
    SELECT
        each_fold.fold,
        settings.setting
    FROM range(5) AS each_fold (fold)
    CROSS JOIN settings
    LEFT JOIN totals ON settings.setting = totals.setting AND each_fold.fold != totals.fold
    WHERE settings.k IS NOT NULL
    GROUP BY each_fold.fold, settings.setting
    QUALIFY row_number() OVER (
        PARTITION BY each_fold.fold
        ORDER BY sum(totals.recall) DESC NULLS LAST, sum(totals.ndcg) DESC NULLS LAST, settings.setting ASC
    ) = 1
),

baseline AS (
    SELECT setting
    FROM sweep
    WHERE k IS NULL
    ORDER BY recall DESC, setting ASC
    LIMIT 1
)

SELECT
    evaluated.user_index,
    evaluated.profile,
    picks.setting,
    baseline.setting AS baseline_setting,
    own.hits IS NOT NULL AS hit,
    coalesce(own.recall, 0) AS recall,
    coalesce(own.ndcg, 0) AS ndcg,
    other.hits IS NOT NULL AS baseline_hit,
    coalesce(other.recall, 0) AS baseline_recall,
    coalesce(own.recall, 0) - coalesce(other.recall, 0) AS gain
FROM evaluated
INNER JOIN folds ON evaluated.user_index = folds.user_index
INNER JOIN picks ON folds.fold = picks.fold
CROSS JOIN baseline
LEFT JOIN outcomes AS own ON picks.setting = own.setting AND evaluated.user_index = own.user_index
LEFT JOIN outcomes AS other ON baseline.setting = other.setting AND evaluated.user_index = other.user_index;
