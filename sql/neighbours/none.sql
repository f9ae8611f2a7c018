-- A table of neighbours with no rows: what batches add to, and what a side that is not fitted looks like.
SELECT
    NULL::INTEGER AS entity,
    NULL::SMALLINT AS rank,
    NULL::INTEGER AS via,
    NULL::INTEGER AS neighbour,
    NULL::INTEGER AS points,
    NULL::INTEGER AS common
WHERE FALSE;
