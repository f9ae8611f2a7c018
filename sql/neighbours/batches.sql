-- Cuts `work` into ranges of entities, each of about $batch_size joined rows. One row per batch.
WITH running AS (
    SELECT
        entity,
        work,
        (sum(work) OVER (ORDER BY entity) - work) // $batch_size AS batch
    FROM work
)

SELECT
    min(entity) AS first,
    max(entity) AS last,
    sum(work)::BIGINT AS work
FROM running
GROUP BY batch
ORDER BY batch;
