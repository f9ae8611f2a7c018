-- Pairs that prove how near an entity's $k nearest are at least. One row per entity and crowded feature.
-- Counting twins, $k + 1 holders of the feature are no larger than this neighbour, and share at least as much.
-- reads: twins, offered, sizes, feature_terms, hubs, all_probes
-- supplies: pair_overlaps
WITH crowds AS (
    SELECT
        entity,
        count(*) AS twins
    FROM twins
    GROUP BY entity
),

counted AS (
    SELECT
        offered.feature,
        offered.entity,
        sum(1 + coalesce(crowds.twins, 0)) OVER (
            PARTITION BY offered.feature ORDER BY sizes.size, offered.entity ROWS UNBOUNDED PRECEDING
        ) AS reached
    FROM offered
    INNER JOIN sizes ON offered.entity = sizes.entity
    LEFT JOIN crowds ON offered.entity = crowds.entity
),

last_needed AS (
    SELECT
        feature,
        arg_min(entity, reached) AS neighbour
    FROM counted
    WHERE reached > $k
    GROUP BY feature
),

shared AS (
    SELECT
        last_needed.feature,
        last_needed.neighbour,
        coalesce(sum(hubs.overlap), any_value(feature_terms.overlap)) AS overlap,
        coalesce(sum(hubs.common), any_value(feature_terms.common)) AS common
    FROM last_needed
    LEFT JOIN feature_terms ON last_needed.feature = feature_terms.feature
    LEFT JOIN hubs ON greatest(0, -last_needed.feature) & hubs.bit > 0
    GROUP BY last_needed.feature, last_needed.neighbour
)

SELECT
    all_probes.entity,
    shared.* EXCLUDE (feature)
FROM all_probes
INNER JOIN shared ON all_probes.feature = shared.feature;
