-- The neighbours that are wanted here and that an earlier panel has found already. One row per entity and rank.
-- reads: earlier_neighbours, wanted_entities
-- supplies: nearest_users, nearest_items
SELECT earlier_neighbours.*
FROM earlier_neighbours
SEMI JOIN wanted_entities ON earlier_neighbours.entity = wanted_entities.entity;
