-- The five best trials. One row per trial.
SELECT * EXCLUDE (similarity, chosen)
FROM cf.trials
ORDER BY validation_recall DESC, trial ASC
LIMIT 5;
