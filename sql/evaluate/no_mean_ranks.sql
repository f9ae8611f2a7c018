-- A race does not pay for exact ranks. No rows.
-- supplies: all_mean_ranks
SELECT
    0 AS setting,
    0::DOUBLE AS mean_rank
WHERE FALSE;
