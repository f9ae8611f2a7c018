-- Each judged user's results, as means over their periods: a user is one unit of an interval, however often they
-- return. One row per setting and user. `seen` is their history at their first period.
-- reads: all_results
SELECT
    setting,
    user_index,
    min(seen) AS seen,
    sum(scored)::INTEGER AS scored,
    sum(length)::INTEGER AS length,
    avg((hits > 0)::INTEGER) AS hit,
    exact_avg(recall) AS recall,
    exact_avg(ndcg) AS ndcg,
    money_sum(value) AS value
FROM all_results
WHERE NOT is_new
GROUP BY setting, user_index;
