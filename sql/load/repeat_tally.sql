-- How many rows of each input an earlier one holds too. One row per input.
-- reads: repeated_rows
SELECT
    part,
    count(DISTINCT row_id) AS rows
FROM repeated_rows
GROUP BY part
