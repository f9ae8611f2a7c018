-- The vectors with each hub replaced by the combinations that the entity has. One row per entity and feature.
-- A combination only brings a pair together: with no copies, it adds nothing to the overlap.
-- reads: vectors, hubs, all_combinations
-- supplies: all_probes
SELECT
    vectors.entity,
    vectors.feature,
    vectors.value,
    vectors.holders,
    vectors.copies,
    TRUE AS shortlisted
FROM vectors
ANTI JOIN hubs ON vectors.feature = hubs.feature
UNION ALL
SELECT
    entity,
    -combination AS feature,
    1::FLOAT AS value,
    1 AS holders,
    0 AS copies,
    shortlisted
FROM all_combinations
ORDER BY entity;
