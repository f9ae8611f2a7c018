-- The accuracy of each setting, as means over all evaluated users. One row per setting.
-- recall_margin is half the width of recall's 95% interval.
WITH total AS (
    SELECT count(*) AS users FROM evaluated
)

SELECT
    settings.setting,
    total.users,
    count(outcomes.hits) / total.users AS hit_rate,
    coalesce(sum(outcomes.hits), 0) / $top / total.users AS precision,
    coalesce(sum(outcomes.recall), 0) / pow(2, 30) / total.users AS recall,
    coalesce(sum(outcomes.ndcg), 0) / pow(2, 30) / total.users AS ndcg,
    coalesce(sum(outcomes.reciprocal_rank), 0) / pow(2, 30) / total.users AS mrr,
    coalesce(sum(outcomes.average_precision), 0) / pow(2, 30) / total.users AS map,
    margin(total.users, sum(outcomes.recall), sum(outcomes.recall * outcomes.recall)) AS recall_margin
FROM settings
CROSS JOIN total
LEFT JOIN outcomes ON settings.setting = outcomes.setting
GROUP BY settings.setting, total.users;
