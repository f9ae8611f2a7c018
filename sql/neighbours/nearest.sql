-- The $k nearest neighbours of the entities $first to $last. One row per entity and rank.
-- `via` is the neighbour's entity, and `neighbour` the neighbour itself: the two differ for a twin, a user
-- whom a profile stands for. Twins take up ranks like anybody else.
-- Order: similarity, then the entity's own twins, then the lower index; packed in one key for speed.
-- with: neighbours/similarities
WITH keyed AS (
    SELECT
        entity,
        common::INTEGER AS common,
        points * 4294967296 + if(neighbour = entity, 4294967295, 2147483647 - neighbour) AS key
    FROM similarities
    WHERE $has_twins OR neighbour != entity
),

top AS (
    SELECT
        entity,
        common,
        key,
        row_number() OVER (PARTITION BY entity ORDER BY key DESC) AS place
    FROM keyed
    QUALIFY place <= $k + $has_twins::INTEGER
),

entities AS (
    SELECT
        *,
        if(key & 2147483648 > 0, entity, 2147483647 - (key & 2147483647))::INTEGER AS via
    FROM top
),

with_twins AS (
    SELECT
        entity,
        via,
        common,
        key
    FROM entities
    WHERE $has_twins AND via != entity
    UNION ALL
    SELECT
        entities.entity,
        entities.via,
        entities.common,
        (entities.key | 2147483647) - twins.twin AS key
    FROM entities
    INNER JOIN twins ON entities.via = twins.entity AND entities.place + twins.place <= $k + 1
    WHERE $has_twins
),

ranked AS (
    SELECT
        *,
        row_number() OVER (PARTITION BY entity ORDER BY key DESC) AS rank
    FROM with_twins
    QUALIFY rank <= $k
    UNION ALL BY NAME
    SELECT * RENAME (place AS rank)
    FROM entities
    WHERE NOT $has_twins
)

SELECT
    entity,
    rank::SMALLINT AS rank,
    via,
    (2147483647 - (key & 2147483647))::INTEGER AS neighbour,
    (key >> 32)::INTEGER AS points,
    common
FROM ranked;
