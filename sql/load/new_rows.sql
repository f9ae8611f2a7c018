-- The rows that are choices, less those of the logs that are in the database already.
-- Grain: a row of an input.
SELECT * FROM settled_rows
WHERE reason = 0 AND part NOT IN (SELECT skipped_parts.part FROM skipped_parts)
