-- The rows left out, added to those that the database has counted. One row per source and reason.
-- reads: left_out, earlier_left_out
WITH both_counts AS (
    SELECT * FROM left_out
    UNION ALL
    SELECT * FROM earlier_left_out
)

SELECT
    source,
    reason,
    sum(rows)::BIGINT AS rows
FROM both_counts
GROUP BY source, reason
ORDER BY source, reason;
