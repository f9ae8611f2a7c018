-- The new rows that came with a format 1 database already. Its events (part -1) are known only by each pair's count
-- and first and last time, so up to that many rows within those times are the same. Without times, a file is the
-- same if it is as long as one of that database's files and has no other pair. One row per repeat.
-- reads: compared_rows
-- supplies: repeated_rows
WITH migrated_pairs AS (
    SELECT
        user_id,
        item_id,
        count(*) AS rows,
        min(time) AS first_time,
        max(time) AS last_time
    FROM compared_rows
    WHERE part < 0
    GROUP BY user_id, item_id
),

fitting_rows AS (
    SELECT
        given.row_id,
        given.part,
        given.time,
        coalesce(
            row_number() OVER (
                PARTITION BY given.part, given.user_id, given.item_id, migrated_pairs.rows
                ORDER BY given.details, given.labelling
            ) <= migrated_pairs.rows,
            FALSE
        ) AS fits
    FROM compared_rows AS given
    LEFT JOIN migrated_pairs
        ON
            given.user_id = migrated_pairs.user_id AND given.item_id = migrated_pairs.item_id
            AND (given.time IS NULL OR given.time BETWEEN migrated_pairs.first_time AND migrated_pairs.last_time)
    -- Format 1 left returns out.
    WHERE given.part >= $first_part AND NOT given.is_return
)

SELECT
    row_id,
    part
FROM fitting_rows
QUALIFY
    fits AND (
        time IS NOT NULL
        OR (
            bool_and(fits) OVER (PARTITION BY part)
            AND list_contains($migrated_sizes::BIGINT[], count(*) OVER (PARTITION BY part))
        )
    )
