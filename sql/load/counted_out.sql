-- The rows that were not kept. One row per source and reason.
-- supplies: left_out
WITH given_counts AS (
    SELECT unnest($left_out_counts::STRUCT(source VARCHAR, reason VARCHAR, rows BIGINT)[], recursive := TRUE)
)

SELECT * FROM given_counts
WHERE rows > 0
ORDER BY source, reason
