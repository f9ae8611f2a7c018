-- The accuracy of each setting, and how far K alone moves it. One row per setting.
-- A family is the settings that differ only in K; `place` orders the families of a method, best first.
WITH families AS (
    SELECT
        *,
        count(*) OVER family AS family_size,
        bool_or(chosen) OVER family AS family_chosen,
        min(recall) OVER family AS family_low,
        max(recall) OVER family AS family_high,
        recall - max(recall) FILTER (WHERE k IS NULL) OVER () AS lead
    FROM cf.sweep
    WINDOW family AS (PARTITION BY method, similarity, vote)
)

SELECT
    method,
    similarity,
    vote,
    k,
    chosen,
    recall,
    recall_low,
    recall_high,
    lead,
    hit_rate,
    precision,
    ndcg,
    mrr,
    map,
    mean_rank,
    fallback_users,
    family_size,
    family_low,
    family_high,
    family_high - family_low AS k_spread,
    dense_rank() OVER (
        PARTITION BY method ORDER BY family_chosen DESC, family_high DESC, similarity ASC, vote ASC
    ) AS place,
    count(k) OVER () AS settings,
    count(*) FILTER (WHERE lead > 0) OVER () AS settings_ahead
FROM families
ORDER BY setting;
