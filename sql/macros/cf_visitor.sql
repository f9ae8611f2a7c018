-- Whoever has the basket. One row.
-- supplies: askers
SELECT
    0 AS user_index,
    0 AS profile,
    0 AS era;
