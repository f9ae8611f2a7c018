-- Every item in the order of a baseline: by its score, then by the lower index. One row per era and item.
-- reads: baseline, ranked_items, eras
WITH scored AS (
    SELECT * FROM baseline
    UNION ALL BY NAME
    SELECT NULL::INTEGER AS era
    WHERE FALSE
),

by_era AS (
    SELECT * FROM scored
    WHERE era IS NOT NULL
    UNION ALL
    SELECT scored.* REPLACE (eras.era AS era)
    FROM scored
    CROSS JOIN eras
    WHERE scored.era IS NULL
)

SELECT
    eras.era,
    ranked_items.item,
    row_number() OVER (PARTITION BY eras.era ORDER BY by_era.score DESC NULLS LAST, ranked_items.item ASC)::INTEGER - 1
        AS place
FROM ranked_items
CROSS JOIN eras
LEFT JOIN by_era ON eras.era = by_era.era AND ranked_items.item = by_era.item;
