-- The centred ratings, as the similarity routine reads them. One row per entity and feature.
-- reads: located
-- supplies: vectors
SELECT
    entity,
    feature,
    rating - centre AS value,
    1 AS holders,
    1 AS copies
FROM located
ORDER BY entity;
