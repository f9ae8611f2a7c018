-- The rows that are choices.
-- Grain: a row of an input.
SELECT * FROM settled_rows
WHERE reason = 0
