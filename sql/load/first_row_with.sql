-- The first row in which a value stands, counting from 1.
-- Grain: at most one row. Parameters: $role (time, rating or quantity), $value, $typed.
-- with: load/field_texts
WITH numbered AS (
    SELECT
        row_number() OVER () AS place,
        CASE $role WHEN 'time' THEN time WHEN 'rating' THEN rating ELSE quantity END AS text
    FROM field_texts
)

SELECT place
FROM numbered
WHERE text = $value
ORDER BY place
LIMIT 1
