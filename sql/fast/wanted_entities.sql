-- The profiles or items whose neighbours those lists need. One row per entity.
-- reads: wanted, asked_items
-- supplies: asked
SELECT profile AS entity FROM wanted
WHERE $side = 'user'
UNION ALL
SELECT item AS entity FROM asked_items
WHERE $side = 'item';
