-- What part each user had in the evaluation. One row per group; every user is in one.
-- reads: users, all_results, choosers, user_means
WITH newcomers AS (
    SELECT
        user_index,
        min(recall) AS recall
    FROM all_results
    WHERE is_new AND setting = $chosen
    GROUP BY user_index
)

SELECT
    CASE
        WHEN judged.user_index IS NOT NULL THEN 'judged'
        WHEN choosers.user_index IS NOT NULL THEN 'choosing'
        WHEN newcomers.user_index IS NOT NULL THEN 'new'
        WHEN $is_backtest THEN 'inactive'
        ELSE 'short'
    END AS status,
    count(*) AS users,
    exact_avg(coalesce(judged.recall, if(choosers.user_index IS NULL, newcomers.recall, NULL))) AS recall
FROM users
LEFT JOIN user_means AS judged ON users.user_index = judged.user_index AND judged.setting = $chosen
LEFT JOIN choosers ON users.user_index = choosers.user_index
LEFT JOIN newcomers ON users.user_index = newcomers.user_index
GROUP BY status
ORDER BY status;
