-- The item neighbours, under a name that only the reasons read. One row per item and rank.
-- A stored macro copies the whole of a relation that it reads twice, so it binds each name to the table itself.
-- reads: nearest_items
SELECT * FROM nearest_items;
