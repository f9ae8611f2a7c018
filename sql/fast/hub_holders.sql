-- Who has which hub. One row per entity and hub.
-- reads: vectors, hubs, sizes
SELECT
    vectors.entity,
    hubs.bit,
    sizes.other_norm
FROM vectors
INNER JOIN hubs ON vectors.feature = hubs.feature
INNER JOIN sizes ON vectors.entity = sizes.entity;
