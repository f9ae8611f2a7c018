-- The wanted entities that an earlier panel has found no neighbours for. One row per entity.
-- reads: wanted_entities, earlier_neighbours
-- supplies: asked
SELECT wanted_entities.entity
FROM wanted_entities
ANTI JOIN earlier_neighbours ON wanted_entities.entity = earlier_neighbours.entity;
