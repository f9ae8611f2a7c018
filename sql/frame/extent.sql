-- One row of facts about the rows being fitted: their number, rating scale and latest time.
-- A scale starts at 1 or below, so that a log of only 4s and 5s does not turn its 4s into dislikes.
SELECT
    count(*) AS fitted_rows,
    coalesce($low, least(min(rating), 1))::DOUBLE AS low,
    coalesce($high, max(rating), 1)::DOUBLE AS high,
    min(rating) AS lowest_rating,
    max(rating) AS highest_rating,
    epoch(max(last_time)) AS latest
FROM fitted;
