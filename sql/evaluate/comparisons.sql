-- The paired comparison with the baseline, with 95% intervals. One row per band of history length (0, 1, 2-3,
-- 4-7 and so on), and one with no band for all users.
WITH banded AS (
    SELECT
        paired.*,
        paired.recall - paired.baseline_recall AS gain,
        if(wanted.seen = 0, 0, pow(2, floor(log2(wanted.seen + 0.5))))::INTEGER AS shortest,
        lists.scored > 0 AS personalised
    FROM paired
    INNER JOIN evaluated ON paired.user_index = evaluated.user_index
    INNER JOIN wanted ON evaluated.profile = wanted.profile
    INNER JOIN sweep ON sweep.chosen
    INNER JOIN lists ON sweep.setting = lists.setting AND evaluated.profile = lists.profile
),

summed AS (
    SELECT
        shortest,
        count(*) AS users,
        count(*) FILTER (WHERE personalised) AS personalised_users,
        sum(hit) / pow(2, 30) / count(*) AS hit_rate,
        sum(recall) / pow(2, 30) / count(*) AS recall,
        sum(ndcg) / pow(2, 30) / count(*) AS ndcg,
        count(*) FILTER (WHERE baseline_hit) / count(*) AS baseline_hit_rate,
        sum(baseline_recall) / pow(2, 30) / count(*) AS baseline_recall,
        round(sum(won) / pow(2, 30))::BIGINT AS wins,
        round(sum(lost) / pow(2, 30))::BIGINT AS losses,
        sum(gain) / pow(2, 30) / count(*) AS gain,
        coalesce(margin(count(*), sum(gain), sum(gain * gain)), 2) AS half_width
    FROM banded
    GROUP BY rollup (shortest)
)

SELECT
    * EXCLUDE (half_width),
    greatest(-1, gain - half_width) AS gain_low,
    least(1, gain + half_width) AS gain_high,
    -- With fewer users than this, the interval itself is not to be trusted.
    CASE
        WHEN users < 30 THEN 'too few users'
        WHEN gain_low > 0 THEN 'gain'
        WHEN gain_high < 0 THEN 'loss'
        ELSE 'no evidence of a gain'
    END AS outcome
FROM summed;
