-- The hubs of each entity, as bits. One row per entity.
SELECT
    sizes.entity,
    coalesce(bit_or(hub_holders.bit), 0) AS mask
FROM sizes
LEFT JOIN hub_holders ON sizes.entity = hub_holders.entity
GROUP BY sizes.entity
ORDER BY sizes.entity;
