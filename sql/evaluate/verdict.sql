-- One row: the chosen setting against the better baseline. $rmse is the chosen rating model's, if any.
SELECT
    sweep.method,
    sweep.similarity,
    sweep.k,
    sweep.vote,
    comparisons.* EXCLUDE (shortest),
    comparisons.outcome = 'gain' AS beats_baseline,
    baseline.method AS baseline,
    sweep.personalised_share,
    sweep.items_shown,
    sweep.coverage,
    $rmse::DOUBLE AS rmse
FROM comparisons
INNER JOIN sweep ON sweep.chosen
INNER JOIN sweep AS baseline ON baseline.setting = (SELECT min(paired.baseline_setting) FROM paired)
WHERE comparisons.shortest IS NULL;
