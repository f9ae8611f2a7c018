-- Accuracy against the part of the catalogue that is shown. One row per setting.
-- `widest_close` marks the setting that shows most items while its recall stays in the chosen one's interval.
WITH settings AS (
    SELECT
        *,
        max(if(chosen, recall_low, NULL)) OVER () AS chosen_low
    FROM cf.sweep
)

SELECT
    method,
    similarity,
    vote,
    k,
    chosen,
    recall,
    items_shown,
    coverage,
    mean_popularity,
    long_tail_share,
    row_number() OVER (
        ORDER BY
            k IS NOT NULL AND recall >= chosen_low DESC,
            items_shown DESC,
            chosen DESC,
            recall DESC,
            setting ASC
    ) = 1 AS widest_close
FROM settings
ORDER BY setting;
