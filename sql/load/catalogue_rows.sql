-- One catalogue file's rows in order, with the reason codes of log_rows. One row per row of the file.
-- reads: split_ids
-- supplies: written_catalogue
SELECT
    $rows_before + row_number() OVER () AS place,
    CASE
        WHEN item_number IS NULL AND item_id IS NULL THEN if(is_blank, 1, 4)
        WHEN item_id = $item_header THEN 2
        ELSE 0
    END AS reason,
    item_number,
    item_rest,
    name,
    category
FROM split_ids
