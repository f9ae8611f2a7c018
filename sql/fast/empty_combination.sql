-- Where combinations start: every entity has the one with no hub. One row per entity.
-- reads: sizes
-- supplies: crowded
SELECT
    entity,
    0::BIGINT AS combination,
    TRUE AS is_crowded
FROM sizes;
