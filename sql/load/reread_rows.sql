-- The staged rows with their remaining times and ratings read in the way that fits the whole column.
-- Grain: a row of an input. Parameters: $date_order, $decimal_mark (places in `readings`).
WITH times AS (
    SELECT
        text,
        readings[$date_order] AS time
    FROM time_readings
),

ratings AS (
    SELECT
        text,
        readings[$decimal_mark] AS rating
    FROM rating_readings
)

SELECT
    staged_rows.* REPLACE (  -- noqa: AM04
        coalesce(staged_rows.time, times.time) AS time,
        coalesce(staged_rows.rating, ratings.rating) AS rating,
        NULL::VARCHAR AS time_text,
        NULL::VARCHAR AS rating_text
    )
FROM staged_rows
LEFT JOIN times ON staged_rows.time_text = times.text
LEFT JOIN ratings ON staged_rows.rating_text = ratings.text
