-- What tells a scale of ratings from a slip, a column of counts or a marker for "not rated". One row.
-- reads: rating_counts
WITH ends AS (
    SELECT
        min(rating) AS low,
        max(rating) AS high
    FROM rating_counts
)

SELECT
    any_value(low) AS low,
    any_value(high) AS high,
    max(rating) FILTER (WHERE rating_counts.first_part < $first_part) AS stored_high,
    arg_min(part, rating) AS low_part,
    arg_max(part, rating) AS high_part,
    max(rating) FILTER (WHERE rating < high) AS second_highest,
    min(rating) FILTER (WHERE rating > low) AS second_lowest,
    sum(rows) AS ratings,
    arg_min(rows, rating) AS lowest_ratings,
    coalesce(sum(rows) FILTER (WHERE rating < (low + high) / 2), 0) AS dislikes,
    sum(rows) FILTER (WHERE rating <= low + (high - low) / 5) AS bottom_fifth,
    coalesce(sum(rows) FILTER (WHERE rating > 5), 0) AS over_5,
    coalesce(sum(rows) FILTER (WHERE rating > 10), 0) AS over_10,
    coalesce(sum(rows) FILTER (WHERE rating > 100), 0) AS over_100
FROM rating_counts, ends
