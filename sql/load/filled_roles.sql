-- Which optional roles have left a trace in `pairs`, the new interactions or the earlier ones.
-- Grain: one row.
SELECT
    count(first_time) > 0 AS time,
    count(rating) > 0 AS rating,
    bool_or(weight <> count) AS event
FROM pairs
