-- The stored lists are all made at the end of the log. No rows.
-- supplies: test_moments
SELECT
    0 AS user_index,
    NULL::TIMESTAMP AS time
WHERE FALSE;
