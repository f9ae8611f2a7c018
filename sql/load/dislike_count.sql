-- How many interactions are rated below the middle of the scale, which is $rating_scale or else the ratings' own,
-- starting at 1 or below. One row.
-- reads: interactions
WITH scale_ends AS (
    SELECT
        coalesce(list_extract($rating_scale::DOUBLE[], 1), least(min(rating), 1)) AS low,
        coalesce(list_extract($rating_scale::DOUBLE[], 2), max(rating)) AS high
    FROM interactions
)

SELECT
    low,
    high,
    count(*) AS interactions,
    count(*) FILTER (WHERE rating < (low + high) / 2) AS dislikes
FROM interactions, scale_ends
GROUP BY low, high
