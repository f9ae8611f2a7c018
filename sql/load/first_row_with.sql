-- The first row of an input in which a value stands, counting from 1. At most one row.
-- reads: field_texts
WITH numbered_texts AS (
    SELECT
        row_number() OVER () AS place,
        CASE $sought_role
            WHEN 'time' THEN time_text
            WHEN 'rating' THEN coalesce(rating_text, plain_rating::VARCHAR)
            WHEN 'quantity' THEN quantity_text
            WHEN 'value' THEN value_text
            WHEN 'count' THEN count_text
            ELSE position_text
        END AS text
    FROM field_texts
)

SELECT place
FROM numbered_texts
WHERE text = $sought_text OR try_cast(replace(text, ',', '.') AS DOUBLE) = try_cast($sought_text AS DOUBLE)
ORDER BY text <> $sought_text, place
LIMIT 1
