-- The five best trials, each under its best trend. One row per trial.
SELECT * EXCLUDE (similarity, chosen)
FROM cf.trials
QUALIFY row_number() OVER (PARTITION BY trial ORDER BY users DESC, validation_recall DESC, trend ASC) = 1
ORDER BY users DESC, validation_recall DESC, trial ASC
LIMIT 5;
