-- The five best trials. One row per trial.
SELECT * EXCLUDE (similarity, chosen)
FROM cf.trials
ORDER BY users DESC, validation_recall DESC, trial ASC
LIMIT 5;
