-- Those ranks and scores, read with the decimal mark that their file's other numbers show. Where they show none,
-- it is a comma in a file with semicolons. One row per file and text.
-- reads: number_readings, number_faults, given_ids
WITH pointed AS (
    SELECT DISTINCT part FROM given_ids
    WHERE merit <> floor(merit)
),

marks AS (
    SELECT
        part,
        NOT (says_point OR part IN (SELECT pointed.part FROM pointed))
        AND (says_comma OR list_contains($semicolon_parts::INTEGER[], part)) AS is_comma
    FROM number_faults
)

SELECT
    number_readings.part,
    number_readings.text,
    coalesce(
        if(marks.is_comma, number_readings.with_comma, NULL), number_readings.with_point, number_readings.with_comma
    ) AS number
FROM number_readings
INNER JOIN marks ON number_readings.part = marks.part
