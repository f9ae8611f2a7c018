-- Each contender's accuracy in each period, on the judged users. One row per period and contender.
-- reads: all_results, entrants
SELECT
    all_results.period_start,
    all_results.period_end,
    entrants.contender,
    count(*) AS users,
    exact_avg(all_results.recall) AS recall,
    avg((all_results.hits > 0)::INTEGER) AS hit_rate,
    exact_avg(all_results.ndcg) AS ndcg,
    money_sum(all_results.value) AS value
FROM all_results
INNER JOIN entrants ON all_results.setting = entrants.setting
WHERE NOT all_results.is_new
GROUP BY all_results.period_start, all_results.period_end, entrants.contender
ORDER BY all_results.period_start, entrants.contender;
