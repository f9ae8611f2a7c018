-- Whether any interaction has a time, and whether any has a rating.
-- Grain: one row.
SELECT
    count(first_time) > 0 AS time,
    count(rating) > 0 AS rating
FROM interactions
