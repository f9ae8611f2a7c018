-- The neighbours of the items in the history: all that one answer needs. One row per item and rank.
SELECT nearest_items.*
FROM cf.nearest_items
SEMI JOIN own_history ON nearest_items.entity = own_history.item;
