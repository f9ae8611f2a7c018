-- One row: the number of fitted rows, and their rating scale unless $low and $high give it.
-- A scale starts at 1 or below, so that a log of only 4s and 5s does not turn its 4s into dislikes.
-- reads: fitted
SELECT
    count(*) AS fitted_rows,
    coalesce($low, least(min(rating), 1))::DOUBLE AS low,
    coalesce($high, max(rating), 1)::DOUBLE AS high
FROM fitted;
