-- What became of the rows of the input files, with the size of what was kept. One row per fate.
-- `empty_column` is the column that a row with no user or no item had nothing in.
WITH fates AS (
    SELECT
        unnest(['first rows of a user and item', 'further rows, such as repeats']) AS fate,
        unnest([interactions, rows_kept - interactions]) AS row_count,
        unnest([1, 2]) AS position
    FROM cf.run
    UNION ALL BY NAME
    SELECT
        left_out.reason AS fate,
        left_out.rows AS row_count,
        3 AS position,
        left_out.source AS left_out_of,
        run.columns[CASE
            WHEN left_out.source = 'catalogue' THEN NULL
            WHEN left_out.reason = 'no user' THEN 'user'
            WHEN left_out.reason = 'no item' THEN 'item'
        END] AS empty_column
    FROM cf.left_out
    CROSS JOIN cf.run
),

kept AS (
    SELECT
        count(DISTINCT user_index) AS users,
        count(DISTINCT item_key) AS items,
        count(*) / count(DISTINCT user_index) AS items_per_user,
        min(first_time) AS first_time,
        max(last_time) AS last_time
    FROM cf.choices
)

SELECT
    fates.*,
    kept.*,
    fates.row_count / sum(fates.row_count) OVER () AS share,
    sum(if(fates.position = 3, fates.row_count, 0)) OVER () AS all_left_out
FROM fates
CROSS JOIN kept
WHERE fates.row_count > 0
ORDER BY fates.position ASC, fates.row_count DESC, fates.fate ASC, fates.left_out_of ASC;
