-- How many rows the catalogue has for each reason.
-- Grain: a reason.
SELECT
    reason,
    count(*) AS rows
FROM catalogue_rows
GROUP BY reason
