-- Nothing. No rows.
-- supplies: own_scores
SELECT
    0 AS user_index,
    0 AS item,
    0::DOUBLE AS points
WHERE FALSE;
