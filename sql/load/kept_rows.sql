-- The rows that are events, unless an earlier file holds them too. One row per such row of an input.
-- reads: judged_rows
-- supplies: settled_rows
SELECT *
FROM judged_rows
WHERE reason = 0
