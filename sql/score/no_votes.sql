-- Nothing. No rows.
-- supplies: extra_votes
SELECT
    0 AS user_index,
    0 AS item,
    0::DOUBLE AS points,
    0 AS via,
    0 AS voter
WHERE FALSE;
