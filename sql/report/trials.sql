-- The settings that the search tried, best first. One row per trial.
SELECT
    trial,
    method,
    similarity,
    k,
    vote,
    alpha,
    beta,
    gamma,
    delta,
    shrinkage,
    user_share,
    chosen,
    validation_recall,
    validation_ndcg,
    max(validation_recall) OVER (ORDER BY trial) AS best_so_far,
    validation_recall - min_by(validation_recall, trial) OVER () AS over_first,
    count(*) OVER () AS trials
FROM cf.trials
ORDER BY validation_recall DESC, trial ASC;
