-- The rounds that each setting has run. One row per setting and round.
-- reads: all_lists
SELECT
    setting,
    round,
    sum(users)::BIGINT AS users
FROM all_lists
GROUP BY setting, round;
