-- The logs that are in the database already.
-- Grain: an input. Parameters: $skipped.
SELECT unnest($skipped::INTEGER[]) AS part
