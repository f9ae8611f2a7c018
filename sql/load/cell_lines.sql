-- How many rows a delimited file has, and how many line ends stand inside its quoted values. One row.
-- reads: input_cells
WITH joined AS (
    SELECT concat(*COLUMNS(*)) AS text FROM input_cells
)

SELECT
    count(*) AS rows,
    coalesce(sum(strlen(text) - strlen(replace(text, chr(10), ''))), 0) AS line_ends
FROM joined
