-- How many pairs the self-join yields for each entity. One row per entity.
SELECT
    probes.entity,
    sum(features.length)::BIGINT AS work
FROM probes
INNER JOIN features ON probes.feature = features.feature
GROUP BY probes.entity;
