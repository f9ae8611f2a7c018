-- The $k + $has_twins most similar entities of each entity from $first to $last. One row per entity and rank.
-- An entity that stands for several users ($has_twins) is among its own closest; otherwise it never is.
-- Order: similarity, then the entity itself, then the lower index. A window over one key is much the fastest,
-- so the key has 31 bits of points, one for the entity itself, and 31 for the reversed index times $step.
-- Where the count of common features is below $step ($packed), it rides in the key too.
-- with: neighbours/similarities
WITH keyed AS (
    SELECT
        entity,
        common::INTEGER AS common,
        points * 4294967296
        + if($has_twins AND neighbour = entity, 2147483648, 0)
        + (2147483648 - $step - neighbour * $step + if($packed, common::INTEGER, 0)) AS key
    FROM similarities
    WHERE if($has_twins, TRUE, neighbour != entity)
)

SELECT
    entity,
    row_number() OVER (PARTITION BY entity ORDER BY key DESC) AS rank,
    ((~key & 2147483647) // $step)::INTEGER AS via,
    if($packed, key % $step, common)::INTEGER AS common,
    key
FROM keyed
QUALIFY rank <= $k + $has_twins::INTEGER;
