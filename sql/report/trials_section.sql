-- The settings that the search tried. One row per trial and trend.
SELECT
    *,
    max(trial) OVER () AS trials,
    users = max(users) OVER () AS is_complete
FROM cf.trials
ORDER BY chosen DESC, users DESC, validation_recall DESC, trial ASC, trend ASC;
