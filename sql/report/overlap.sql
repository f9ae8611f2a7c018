-- How much of a list is shared with the bestseller list, and with the next smaller K. One row per setting.
SELECT
    method,
    similarity,
    vote,
    k,
    chosen,
    baseline_overlap,
    previous_k_overlap,
    personalised_share,
    fallback_users,
    neighbourless,
    baseline_overlap / (SELECT run.evaluated_top FROM cf.run) AS baseline_share,
    min(previous_k_overlap) OVER () AS least_kept,
    max(previous_k_overlap) OVER () AS most_kept
FROM cf.sweep
WHERE k IS NOT NULL
ORDER BY setting;
