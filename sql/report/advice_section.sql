-- The size of a live test that would confirm a gain 4 times in 5, at the two-sided 5% level. One row.
--     users in each group = (1.96 + 0.84)^2 * (p * (1 - p) + q * (1 - q)) / (p - q)^2, rounded up to two digits
-- p and q are the two hit rates, times the share of all users who were active in the latest period. Where the
-- method leads in recall alone, they are the recalls, whose variance is at most p * (1 - p).
WITH latest AS (
    SELECT
        max_by(users, period_start)
        + (SELECT coalesce(sum(parts.users) FILTER (WHERE parts.status = 'choosing'), 0) FROM cf.user_groups AS parts)
            AS active_users
    FROM cf.backtest
    WHERE period_end IS NOT NULL
),

rates AS (
    SELECT
        run.users,
        run.horizon_days,
        verdict.hit_rate > verdict.baseline_hit_rate AS by_hit_rate,
        latest.active_users / run.users AS active_share,
        coalesce(active_share, 1) * if(by_hit_rate, verdict.hit_rate, verdict.recall) AS p,
        coalesce(active_share, 1) * if(by_hit_rate, verdict.baseline_hit_rate, verdict.baseline_recall) AS q,
        if(verdict.beats_baseline, ceil(7.849 * (p * (1 - p) + q * (1 - q)) / pow(p - q, 2)), NULL) AS needed,
        -- The formula does not hold for tiny groups.
        pow(10, floor(log10(greatest(needed, 100))) - 1) AS step
    FROM cf.verdict
    CROSS JOIN cf.run
    CROSS JOIN latest
)

SELECT
    by_hit_rate,
    active_share,
    (ceil(if(needed < 30, 30, needed) / step) * step)::BIGINT AS group_size,
    2 * group_size > users AS exceeds_users,
    -- With too few users for one period, the test runs for several.
    ceil(2 * group_size / users) * horizon_days AS test_days,
    coalesce(exceeds_users AND test_days > 365, FALSE) AS takes_too_long
FROM rates;
