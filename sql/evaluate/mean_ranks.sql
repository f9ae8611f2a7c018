-- The mean rank of the held-out items among all candidates, averaged per user first. One row per setting.
-- No list is sorted. A scored goal follows the candidates with a higher key. An unscored one stands where the
-- fallback has it, pushed down by each scored candidate with a higher index.
WITH bins AS (
    SELECT
        setting,
        profile,
        TRUE AS scored,
        unnest(map_keys(by_key)) AS bin,
        unnest(map_values(by_key))::BIGINT AS candidates
    FROM tops
    UNION ALL
    SELECT
        setting,
        profile,
        FALSE AS scored,
        unnest(map_keys(by_item)) AS bin,
        unnest(map_values(by_item))::BIGINT AS candidates
    FROM tops
),

counted AS (
    SELECT
        setting,
        profile,
        scored,
        if(scored, $span - 1 - (bin & ($span - 1)), bin) AS item,
        sum(candidates) OVER (PARTITION BY setting, profile, scored ORDER BY bin DESC ROWS UNBOUNDED PRECEDING)
        - candidates AS above
    FROM bins
    -- The histogram's last bin, for everything above the last goal, is no goal.
    QUALIFY bin < 9223372036854775807
),

shifts AS (
    SELECT
        counted.setting,
        sum(goals.weight * (counted.above + if(counted.scored, 1 - goals.fallback_rank, 0))) AS shift
    FROM counted
    INNER JOIN goals ON counted.profile = goals.profile AND counted.item = goals.item
    GROUP BY counted.setting
),

baselines AS (
    SELECT
        sum(weight) AS weight,
        sum(weight * fallback_rank) AS fallback,
        sum(weight * popular_rank) AS popular
    FROM goals
)

SELECT
    settings.setting,
    (if(settings.method = 'popular', baselines.popular, baselines.fallback) + coalesce(shifts.shift, 0))
    / nullif(baselines.weight, 0) AS mean_rank
FROM settings
CROSS JOIN baselines
LEFT JOIN shifts ON settings.setting = shifts.setting;
