-- The lists, without the scores that no measure needs. One row per setting and asker.
-- reads: lists
SELECT * EXCLUDE (keys)
FROM lists;
