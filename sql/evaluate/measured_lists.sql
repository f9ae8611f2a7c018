-- The lists, without the scores that no measure needs. One row per setting and asker.
-- reads: lists
-- supplies: all_lists
SELECT * EXCLUDE (keys)
FROM lists;
