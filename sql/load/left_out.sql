-- The rows that were not taken as choices.
-- Grain: a source and a reason. Parameters: $counts (a list of the rows).
WITH counts AS (
    SELECT unnest($counts::STRUCT(source VARCHAR, reason VARCHAR, rows BIGINT)[], recursive := TRUE)
)

SELECT * FROM counts
WHERE rows > 0
ORDER BY source, reason
