-- The event types that were given no weight. One row per type, with the first input that has it.
-- reads: kept_rows
SELECT
    coalesce(event, '') AS event,
    min(part) AS part
FROM kept_rows
WHERE weight IS NULL
GROUP BY 1
ORDER BY 1
