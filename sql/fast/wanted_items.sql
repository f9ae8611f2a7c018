-- The items of the profiles that need a list. One row per item.
-- reads: histories, wanted
-- supplies: asked_items
SELECT DISTINCT histories.item
FROM histories
SEMI JOIN wanted ON histories.profile = wanted.profile;
