-- What became of the rows of the input files. One row per fate.
WITH used AS (
    SELECT
        unnest(['learnt from', 'hidden for the test', 'added after the test', 'merged as repeats']) AS fate,
        unnest([
            coalesce(training_rows, interactions),
            held_out_rows,
            interactions - training_rows - held_out_rows,
            rows_kept - interactions
        ]) AS row_count,
        unnest([1, 2, 3, 4]) AS position
    FROM cf.run
),

fates AS (
    SELECT
        fate,
        row_count,
        position,
        FALSE AS left_out
    FROM used
    WHERE row_count > 0
    UNION ALL
    SELECT
        reason || if(source = 'log', '', ' (' || source || ' file)') AS fate,
        rows AS row_count,
        5 AS position,
        TRUE AS left_out
    FROM cf.left_out
)

SELECT
    fate,
    left_out,
    row_count,
    row_count / sum(row_count) OVER () AS share,
    sum(if(left_out, row_count, 0)) OVER () AS all_left_out
FROM fates
ORDER BY position ASC, row_count DESC, fate ASC;
