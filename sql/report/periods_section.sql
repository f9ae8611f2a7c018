-- The method and its strongest rival in each period of the backtest. One row per period.
-- The figures of a period with under 30 users are withheld.
SELECT
    own.period_start,
    own.period_end - INTERVAL 1 MICROSECOND AS last_moment,
    own.users,
    if(own.users >= 30, own.recall, NULL) AS recall,
    if(own.users >= 30, rival.recall, NULL) AS baseline_recall
FROM cf.verdict
INNER JOIN cf.backtest AS own ON verdict.method = own.contender
INNER JOIN cf.backtest AS rival ON verdict.baseline = rival.contender AND own.period_start = rival.period_start
WHERE own.period_end IS NOT NULL
ORDER BY own.period_start;
