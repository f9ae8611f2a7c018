-- The items that tuning may know of: those of the training rows and the catalogue. One row per item.
SELECT *
FROM items
WHERE catalogue_place IS NOT NULL OR item_key IN (SELECT splittable.item_key FROM splittable);
