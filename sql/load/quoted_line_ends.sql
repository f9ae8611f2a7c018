-- How many line ends stand inside quoted values, and so are not blank lines.
-- Grain: one row.
WITH joined AS (
    SELECT concat(*COLUMNS(*)) AS text FROM cells
)

SELECT coalesce(sum(strlen(text) - strlen(replace(text, chr(10), ''))), 0) AS line_ends
FROM joined
