-- The sweep as the terminal shows it. One row per setting; a star marks the chosen one.
SELECT
    method || if(chosen, ' *', '') AS method,
    similarity || if(vote = 'similarity', '', ', ' || vote) AS similarity,
    k,
    hit_rate,
    recall,
    ndcg,
    mean_rank,
    items_shown,
    previous_k_overlap,
    baseline_overlap,
    fallback_users
FROM cf.sweep
ORDER BY setting;
