-- Cuts `work` into ranges of entities. One row per batch.
-- A batch is fast while the groups of its aggregate stay in cache, so it has about $batch_size of those. An entity has
-- no more than $width, however many rows it joins; but a batch joins at most five times its size.
-- Batches are cut finer, down to $smallest_batch, so that each of the $slots has as many.
-- reads: work
WITH sized AS (
    SELECT
        entity,
        work,
        greatest(least(work, $width), work // 5) AS size
    FROM work
),

running AS (
    SELECT
        entity,
        work,
        sum(size) OVER () // $slots + 1 AS per_slot,
        (sum(size) OVER (ORDER BY entity) - size)
        // greatest($smallest_batch, per_slot // (per_slot // $batch_size + 1) + 1) AS batch
    FROM sized
)

SELECT
    min(entity) AS first,
    max(entity) AS last,
    sum(work)::BIGINT AS work
FROM running
GROUP BY batch
ORDER BY batch;
