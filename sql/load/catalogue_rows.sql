-- A catalogue file's rows in order, with the reason codes of `staged_rows`.
-- Grain: a row of the file. Parameters: $rows_before (in earlier files), $item_header, $typed, $skip_items.
-- with: load/field_texts
SELECT
    $rows_before + row_number() OVER () AS place,
    CASE
        WHEN item_id IS NULL THEN if(is_blank, 1, 4)
        WHEN item_id = $item_header THEN 2
        WHEN list_contains($skip_items::VARCHAR[], item_id) THEN 8
        ELSE 0
    END AS reason,
    item_id,
    name,
    category
FROM field_texts
