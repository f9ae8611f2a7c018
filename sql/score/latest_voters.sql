-- The weights of `next`: an item's say is divided by 1 + the places since, and only the latest $memory have any.
-- One row per user and item.
-- reads: liked_voters
-- supplies: item_voters
SELECT * REPLACE (CASE WHEN since < $memory THEN weight / (1 + since) ELSE 0 END AS weight)
FROM liked_voters;
