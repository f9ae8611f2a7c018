-- The items that point to the item asked about. One row per item.
-- They are its own neighbours or, where neighbours are what comes next ($follows), the items that it follows.
-- reads: cf_subject
SELECT
    CASE WHEN $follows THEN nearest_items.entity ELSE nearest_items.neighbour END AS item,
    nearest_items.points
FROM cf.nearest_items
INNER JOIN cf_subject
    ON CASE WHEN $follows THEN nearest_items.neighbour ELSE nearest_items.entity END = cf_subject.item;
