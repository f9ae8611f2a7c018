-- The sweep as the terminal shows it: each setting at its best trend. One row per setting; a star marks the chosen one.
SELECT
    method || if(chosen, ' *', '') AS method,
    concat_ws(', ', similarity, nullif(vote, 'similarity'), counts || ' counts') AS similarity,
    k,
    printf('%g', trend) AS trend,
    if(min(users) OVER () < max(users) OVER (), users, NULL) AS users,
    hit_rate,
    recall,
    ndcg,
    mean_rank,
    items_shown,
    previous_k_overlap,
    baseline_overlap,
    fallback_users
FROM cf.sweep
QUALIFY
    row_number() OVER (
        PARTITION BY
            sweep.method, sweep.similarity, sweep.vote, sweep.counts, if(sweep.similarity = 'tuned', 0, sweep.k)
        ORDER BY sweep.chosen DESC, sweep.users DESC, sweep.recall DESC, sweep.setting ASC
    ) = 1
ORDER BY setting;
