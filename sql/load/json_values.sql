-- Some keys' values as text. Where an id has a fraction, the object is read again with its numbers in quotes, or
-- the id 1.10 would become 1.1. One row per object, with a list in the order of $pointers.
-- reads: json_objects
WITH extracted AS (
    SELECT
        json,
        json_extract_string(json, $pointers) AS texts
    FROM json_objects
)

SELECT
    CASE
        WHEN contains(texts[$user_place], '.') OR contains(texts[$item_place], '.')
            THEN json_extract_string(
                regexp_replace(json, '([^\\\s:,\[{]"\s*:\s*)(-?\d+[.eE][\d.eE+-]*)', '\1"\2"', 'g'), $pointers
            )
        ELSE texts
    END AS texts
FROM extracted
