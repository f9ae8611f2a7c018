-- One row: the chosen setting against the strongest rival.
-- reads: comparisons, strongest, sweep, backtest, all_shown, items
WITH periods AS (
    SELECT
        count(*) AS periods,
        count(*) FILTER (WHERE is_above(own.recall, rival.recall)) AS periods_ahead
    FROM backtest AS own
    INNER JOIN sweep ON sweep.chosen AND own.contender = sweep.method
    INNER JOIN backtest AS rival ON own.period_start = rival.period_start
    INNER JOIN strongest ON rival.contender = strongest.contender
)

SELECT
    sweep.method,
    sweep.similarity,
    sweep.k,
    sweep.vote,
    comparisons.* EXCLUDE (grouped_by, shortest, segment, value, baseline_value, personalised_share),
    comparisons.outcome = 'gain' AS beats_baseline,
    strongest.contender AS baseline,
    comparisons.personalised_share,
    (SELECT count(DISTINCT all_shown.item_key) FROM all_shown) AS items_shown,
    (SELECT count(DISTINCT all_shown.item_key) FROM all_shown) / (SELECT count(*) FROM items) AS coverage,
    $rmse::DOUBLE AS rmse,
    sweep.trend,
    if($is_backtest, periods.periods, NULL) AS periods,
    if($is_backtest, periods.periods_ahead, NULL) AS periods_ahead,
    comparisons.value,
    comparisons.baseline_value,
    $settings_tried::INTEGER AS settings_tried,
    $wide_z > $z AS widened,
    $repeat_share::DOUBLE AS repeat_share
FROM comparisons
CROSS JOIN strongest
CROSS JOIN periods
INNER JOIN sweep ON sweep.chosen
WHERE comparisons.grouped_by = 'all';
