-- Each evaluated user's result beside the better baseline's. One row per user; shares are in 2^-30.
-- A user is measured under the setting that did best on the other four folds, so that the rows which choose
-- a setting never also measure it. The results are means over the deals.
WITH totals AS (
    SELECT
        outcomes.setting,
        folds.deal,
        folds.fold,
        sum(outcomes.recall) AS recall,
        sum(outcomes.ndcg) AS ndcg
    FROM outcomes
    INNER JOIN folds ON outcomes.user_index = folds.user_index
    GROUP BY outcomes.setting, folds.deal, folds.fold
),

picks AS (
    SELECT
        each_fold.deal,
        each_fold.fold,
        settings.setting
    FROM (SELECT DISTINCT
        deal,
        fold
    FROM folds) AS each_fold
    CROSS JOIN settings
    LEFT JOIN totals
        ON settings.setting = totals.setting AND each_fold.deal = totals.deal AND each_fold.fold != totals.fold
    WHERE settings.k IS NOT NULL
    GROUP BY each_fold.deal, each_fold.fold, settings.setting
    QUALIFY row_number() OVER (
        PARTITION BY each_fold.deal, each_fold.fold
        ORDER BY sum(totals.recall) DESC NULLS LAST, sum(totals.ndcg) DESC NULLS LAST, settings.setting ASC
    ) = 1
),

baseline AS (
    SELECT setting
    FROM sweep
    WHERE k IS NULL
    ORDER BY recall DESC, setting ASC
    LIMIT 1
),

dealt AS (
    SELECT
        folds.user_index,
        picks.setting,
        count(*) AS deals
    FROM folds
    INNER JOIN picks ON folds.deal = picks.deal AND folds.fold = picks.fold
    GROUP BY folds.user_index, picks.setting
),

results AS (
    SELECT
        dealt.user_index,
        dealt.deals,
        baseline.setting AS baseline_setting,
        (own.hits IS NOT NULL)::INTEGER AS hit,
        coalesce(own.recall, 0) AS recall,
        coalesce(own.ndcg, 0) AS ndcg,
        other.hits IS NOT NULL AS baseline_hit,
        coalesce(other.recall, 0) AS baseline_recall
    FROM dealt
    CROSS JOIN baseline
    LEFT JOIN outcomes AS own ON dealt.setting = own.setting AND dealt.user_index = own.user_index
    LEFT JOIN outcomes AS other ON baseline.setting = other.setting AND dealt.user_index = other.user_index
)

SELECT
    user_index,
    baseline_setting,
    baseline_hit,
    baseline_recall,
    (pow(2, 30) * sum(deals * hit) / sum(deals))::BIGINT AS hit,
    (sum(deals * recall) / sum(deals))::BIGINT AS recall,
    (sum(deals * ndcg) / sum(deals))::BIGINT AS ndcg,
    (pow(2, 30) * sum(if(recall > baseline_recall, deals, 0)) / sum(deals))::BIGINT AS won,
    (pow(2, 30) * sum(if(recall < baseline_recall, deals, 0)) / sum(deals))::BIGINT AS lost
FROM results
GROUP BY user_index, baseline_setting, baseline_hit, baseline_recall;
