-- Cuts `work` into ranges of entities, each of about $batch_size joined rows. One row per batch.
-- A small job is cut finer, down to $smallest_batch rows, so that each of the $slots has a batch.
-- reads: work
WITH running AS (
    SELECT
        entity,
        work,
        (sum(work) OVER (ORDER BY entity) - work)
        // least($batch_size, greatest($smallest_batch, sum(work) OVER () // $slots + 1)) AS batch
    FROM work
)

SELECT
    min(entity) AS first,
    max(entity) AS last,
    sum(work)::BIGINT AS work
FROM running
GROUP BY batch
ORDER BY batch;
