-- The chosen setting against the strongest rival, user by user, with 95% intervals. One row for all judged users, one
-- per band of history length (0, 1, 2-3, 4-7 and so on), and one per segment.
-- reads: user_means, strongest, users
WITH paired AS (
    SELECT
        own.*,
        if(own.seen = 0, 0, pow(2, floor(log2(own.seen + 0.5))))::INTEGER AS shortest,
        users.segment,
        rival.hit AS baseline_hit,
        rival.recall AS baseline_recall,
        rival.value AS baseline_value,
        own.recall - rival.recall AS gain
    FROM user_means AS own
    INNER JOIN user_means AS rival ON own.user_index = rival.user_index
    INNER JOIN strongest ON rival.setting = strongest.setting
    INNER JOIN users ON own.user_index = users.user_index
    WHERE own.setting = $chosen
),

summed AS (
    SELECT
        CASE grouping(shortest, segment) WHEN 1 THEN 'history' WHEN 2 THEN 'segment' ELSE 'all' END AS grouped_by,
        shortest,
        segment,
        count(*) AS users,
        count(*) FILTER (WHERE scored > 0) AS personalised_users,
        exact_avg(hit) AS hit_rate,
        exact_avg(recall) AS recall,
        exact_avg(ndcg) AS ndcg,
        exact_avg(baseline_hit) AS baseline_hit_rate,
        exact_avg(baseline_recall) AS baseline_recall,
        count(*) FILTER (WHERE is_above(gain, 0)) AS wins,
        count(*) FILTER (WHERE is_above(0, gain)) AS losses,
        exact_avg(gain) AS gain,
        greatest(-1, exact_avg(gain) - margin(paired.gain, $wide_z)) AS gain_low,
        least(1, exact_avg(gain) + margin(paired.gain, $wide_z)) AS gain_high,
        money_sum(value) AS value,
        money_sum(baseline_value) AS baseline_value,
        sum(scored) / nullif(sum(length), 0) AS personalised_share
    FROM paired
    GROUP BY GROUPING SETS ((), (shortest), (segment))
)

SELECT
    *,
    outcome_of(users, gain_low, gain_high) AS outcome
FROM summed;
