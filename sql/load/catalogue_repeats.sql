-- How many rows of the catalogue list an item again.
-- Grain: one row.
SELECT count(*) - (SELECT count(*) FROM catalogue) AS rows
FROM catalogue_rows
WHERE reason = 0
