-- The rows left out of an update, added to those that the database has counted. One row per source and reason.
SELECT
    source,
    reason,
    sum(rows)::BIGINT AS rows
FROM (
    SELECT * FROM left_out
    UNION ALL
    SELECT * FROM target.cf.left_out
) AS both_counts
GROUP BY source, reason;
