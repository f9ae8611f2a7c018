-- The verdict, with the reach of the chosen setting and of the baseline. One row.
SELECT
    verdict.method,
    verdict.similarity,
    verdict.k,
    verdict.outcome,
    verdict.beats_baseline,
    verdict.baseline,
    verdict.users,
    verdict.recall,
    verdict.baseline_recall,
    verdict.gain,
    verdict.gain_low,
    verdict.gain_high,
    verdict.wins,
    verdict.losses,
    verdict.personalised_users,
    verdict.personalised_share,
    verdict.items_shown,
    verdict.coverage,
    verdict.rmse,
    verdict.recall / nullif(verdict.baseline_recall, 0) AS recall_ratio,
    verdict.personalised_users / verdict.users AS personalised_user_share,
    round(verdict.items_shown / nullif(verdict.coverage, 0))::BIGINT AS items,
    sweep.items_shown AS baseline_items_shown
FROM cf.verdict
INNER JOIN cf.sweep ON verdict.baseline = sweep.method
LIMIT 1;
