-- A catalogue file's rows in order, with the reason codes of `staged_rows`.
-- Grain: a row of the file. Parameters: $rows_before (in earlier files), $item_header, $typed.
-- with: load/field_texts
SELECT
    $rows_before + row_number() OVER () AS place,
    CASE
        WHEN coalesce(item_text, name, category) IS NULL AND NOT $typed THEN 1
        WHEN item_text IS NULL THEN 4
        WHEN item_text = $item_header THEN 2
        ELSE 0
    END AS reason,
    item_text,
    name,
    category
FROM field_texts
