-- The first row in which a value stands, counting from 1.
-- Grain: at most one row. Parameters: $role (time, rating or quantity), $value.
WITH numbered AS (
    SELECT
        row_number() OVER () AS place,
        CASE $role
            WHEN 'time' THEN time::VARCHAR
            WHEN 'rating' THEN rating::VARCHAR
            ELSE quantity::VARCHAR
        END AS text
    FROM fields
)

SELECT place
FROM numbered
WHERE trim(text) = $value
ORDER BY place
LIMIT 1
