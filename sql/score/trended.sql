-- score * trend(item). One row per setting, user and item: settings that differ only in trend share one sum.
-- reads: candidates, askers, item_trends
-- supplies: final_scores
WITH batch AS (
    SELECT * FROM askers
    WHERE profile BETWEEN $first AND $last
),

factors AS (
    SELECT
        *,
        list_extract($settings, list_position($trend_list::DOUBLE[], half_life)) AS setting
    FROM item_trends
    WHERE setting IS NOT NULL AND era IN (SELECT batch.era FROM batch)
)

SELECT
    candidates.* REPLACE (
        ceil(candidates.points * CASE WHEN candidates.tier = 1 THEN factors.demand ELSE factors.trend END) AS points
    ),
    factors.setting
FROM candidates
INNER JOIN batch ON candidates.user_index = batch.user_index
INNER JOIN factors ON candidates.item = factors.item AND batch.era = factors.era;
