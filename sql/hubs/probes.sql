-- The vectors with each hub replaced by the combinations that the entity has. One row per entity and feature.
-- A combination only brings a pair together: with no copies, it adds nothing to the overlap.
-- An entity with twins also gets a feature of its own, since it must meet itself even if no shortlist has it.
WITH links AS (
    SELECT * FROM all_combinations
    UNION ALL
    SELECT
        entity,
        (1::BIGINT << 62) + entity AS combination,
        TRUE AS shortlisted
    FROM twins
    WHERE place = 1
)

SELECT
    vectors.*,
    TRUE AS shortlisted
FROM vectors
ANTI JOIN hubs ON vectors.feature = hubs.feature
UNION ALL BY NAME
SELECT
    entity,
    -combination AS feature,
    1::FLOAT AS value,
    1 AS holders,
    0 AS copies,
    shortlisted
FROM links
ORDER BY entity;
