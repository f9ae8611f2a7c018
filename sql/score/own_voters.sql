-- The user's own items that have a say. One row per user and item.
-- reads: item_voters
-- supplies: voters
SELECT * EXCLUDE (since)
FROM item_voters
WHERE weight > 0;
