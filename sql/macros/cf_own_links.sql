-- The neighbours of the items that one answer needs. One row per item and rank.
-- reads: asked_items
-- supplies: nearest_items
SELECT nearest_items.*
FROM cf.nearest_items
INNER JOIN asked_items ON nearest_items.entity = asked_items.item;
