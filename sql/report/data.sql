-- What became of the rows of the input files. One row per fate.
WITH used AS (
    SELECT
        unnest([
            { 'fate': 'learnt from', 'rows': coalesce(training_rows, interactions) },
            { 'fate': 'hidden for the test', 'rows': held_out_rows },
            { 'fate': 'added after the test', 'rows': interactions - training_rows - held_out_rows },
            { 'fate': 'merged as repeats', 'rows': rows_kept - interactions }
        ], recursive := TRUE),
        unnest([1, 2, 3, 4]) AS position
    FROM cf.run
),

fates AS (
    SELECT
        fate,
        rows,
        position,
        FALSE AS left_out
    FROM used
    WHERE rows > 0
    UNION ALL
    SELECT
        reason || if(source = 'log', '', ' (' || source || ' file)') AS fate,
        rows,
        5 AS position,
        TRUE AS left_out
    FROM cf.left_out
)

SELECT
    fate,
    left_out,
    rows,
    rows / sum(rows) OVER () AS share,
    sum(if(left_out, rows, 0)) OVER () AS all_left_out
FROM fates
ORDER BY position ASC, rows DESC, fate ASC;
