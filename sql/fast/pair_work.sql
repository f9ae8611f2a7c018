-- How many rows the self-join yields for each entity. One row per entity.
-- reads: asked_probes, features
-- supplies: work
SELECT
    asked_probes.entity,
    sum(least(features.length, $reach))::BIGINT AS work
FROM asked_probes
INNER JOIN features ON asked_probes.feature = features.feature
GROUP BY asked_probes.entity;
