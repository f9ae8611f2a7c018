-- The rows that are choices.
-- Grain: a row of an input.
SELECT *  -- noqa: AM04
FROM settled_rows
WHERE reason = 0
