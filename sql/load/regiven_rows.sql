-- The rows of a file that has just the rows of an earlier one, in a log with no times, positions or orders. There
-- a row that two files share may well have happened twice. One row per repeat.
-- reads: compared_rows
-- supplies: repeated_rows
WITH contents AS (
    SELECT
        part,
        count(*) AS rows,
        sum(hash(hash(user_id, item_id, details))) AS checksum
    FROM compared_rows
    WHERE part >= 0
    GROUP BY part
),

regiven AS (
    SELECT part
    FROM contents
    QUALIFY part >= $first_part AND part > min(part) OVER (PARTITION BY rows, checksum)
)

SELECT
    row_id,
    part
FROM compared_rows
WHERE part IN (SELECT regiven.part FROM regiven)
