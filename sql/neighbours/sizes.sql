-- Each entity's size: Σ value², over all of its features. One row per entity.
-- own_norm = size^$alpha applies in the entity's own list, other_norm = size^$beta in the lists of others.
-- reads: vectors
WITH summed AS (
    SELECT
        entity,
        sum(copies)::BIGINT AS length,
        sum((value::DOUBLE * value * $point_unit)::BIGINT::HUGEINT * copies) / $point_unit AS size
    FROM vectors
    GROUP BY entity
)

SELECT
    entity,
    length,
    size,
    pow(size, $alpha) AS own_norm,
    pow(size, $beta) AS other_norm
FROM summed
WHERE size > 0
ORDER BY entity;
