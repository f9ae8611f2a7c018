-- What each contender found for each judged user. One row per user, period and contender.
-- reads: all_results, entrants, users
SELECT
    users.user_id,
    all_results.period_start,
    entrants.contender,
    all_results.hits,
    all_results.relevant,
    all_results.recall,
    all_results.ndcg,
    all_results.value
FROM all_results
INNER JOIN entrants ON all_results.setting = entrants.setting
INNER JOIN users ON all_results.user_index = users.user_index
WHERE NOT all_results.is_new
ORDER BY all_results.user_index, all_results.period_start, all_results.setting;
