-- The mean rank of the held-out items among all candidates, averaged per user first. One row per setting.
-- No list is sorted. A scored goal follows the candidates with a higher key. An unscored one stands where the
-- fallback has it, pushed down by each scored candidate that the fallback has later.
-- reads: tops, goals
-- supplies: all_mean_ranks
WITH bins AS (
    SELECT
        setting,
        user_index,
        TRUE AS scored,
        unnest(map_keys(by_key)) AS bin,
        unnest(map_values(by_key))::BIGINT AS candidates
    FROM tops
    UNION ALL
    SELECT
        setting,
        user_index,
        FALSE AS scored,
        unnest(map_keys(by_place)) AS bin,
        unnest(map_values(by_place))::BIGINT AS candidates
    FROM tops
),

counted AS (
    SELECT
        *,
        sum(candidates) OVER (PARTITION BY setting, user_index, scored ORDER BY bin DESC ROWS UNBOUNDED PRECEDING)
        - candidates AS above
    FROM bins
    -- The histogram's last bin, for everything above the last goal, is no goal.
    QUALIFY bin < 9223372036854775807
),

shifts AS (
    SELECT
        counted.setting,
        goals.weight * (counted.above + 1 - goals.filled_rank) AS shift
    FROM counted
    INNER JOIN goals ON counted.user_index = goals.user_index AND key_item(counted.bin, $span) = goals.item
    WHERE counted.scored
    UNION ALL
    SELECT
        counted.setting,
        goals.weight * counted.above AS shift
    FROM counted
    INNER JOIN goals ON counted.user_index = goals.user_index AND counted.bin = goals.place
    WHERE NOT counted.scored
),

filled AS (
    SELECT
        sum(weight) AS weight,
        sum(weight * filled_rank) AS ranks
    FROM goals
)

SELECT
    given.setting,
    (filled.ranks + coalesce(sum(shifts.shift), 0)) / nullif(filled.weight, 0) AS mean_rank
FROM unnest($settings::INTEGER[]) AS given (setting)
CROSS JOIN filled
LEFT JOIN shifts ON given.setting = shifts.setting
GROUP BY given.setting, filled.ranks, filled.weight;
