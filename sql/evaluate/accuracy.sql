-- The accuracy of each setting, as means over all the users that it was tried on. One row per setting.
-- A new metric is a column of `outcomes` and its mean here.
-- reads: entries, all_outcomes
WITH tried AS (
    SELECT
        setting,
        sum(users)::BIGINT AS users
    FROM entries
    GROUP BY setting
)

SELECT
    tried.setting,
    tried.users,
    count(found.hits) / tried.users AS hit_rate,
    coalesce(sum(found.hits), 0) / $top / tried.users AS precision,
    coalesce(exact_sum(found.recall), 0) / tried.users AS recall,
    coalesce(exact_sum(found.ndcg), 0) / tried.users AS ndcg,
    coalesce(exact_sum(found.reciprocal_rank), 0) / tried.users AS mrr,
    coalesce(exact_sum(found.average_precision), 0) / tried.users AS map
FROM tried
LEFT JOIN all_outcomes AS found ON tried.setting = found.setting
GROUP BY tried.setting, tried.users;
