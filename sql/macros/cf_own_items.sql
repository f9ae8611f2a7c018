-- The items whose neighbours one answer needs. One row per item.
-- reads: own_history
-- supplies: asked_items
SELECT item
FROM own_history
WHERE $by_items OR len($ignore::VARCHAR[]) > 0;
