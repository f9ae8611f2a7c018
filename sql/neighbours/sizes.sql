-- Each entity's size, the sum of its squared values over its whole vector. One row per entity.
-- own_norm = size^$alpha applies in the entity's own list, other_norm = size^$beta in the lists of others.
WITH summed AS (
    SELECT
        entity,
        sum(copies)::BIGINT AS length,
        sum((value::DOUBLE * value * pow(2, 30))::BIGINT::HUGEINT * copies) / pow(2, 30) AS size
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
