-- Some keys' values as text. A number with a fraction is first put in quotes, or the id 1.10 would be read as 1.1.
-- One row per object, with a list in the order of $pointers.
-- reads: json_objects
SELECT
    json_extract_string(
        CASE
            WHEN regexp_matches(json, '\d[.eE]')
                THEN regexp_replace(json, '([^\\\s:,\[{]"\s*:\s*)(-?\d+[.eE][\d.eE+-]*)', '\1"\2"', 'g')
            ELSE json
        END,
        $pointers
    ) AS texts
FROM json_objects
