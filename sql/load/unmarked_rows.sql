-- The logs' rows, with 1,001 as the number 1001. One row per row.
-- reads: written_rows, marked_ids
-- supplies: staged_rows
SELECT
    written_rows.* REPLACE (
        coalesce(of_user.unmarked, written_rows.user_number) AS user_number,
        if(of_user.unmarked IS NULL, written_rows.user_rest, NULL) AS user_rest,
        coalesce(of_item.unmarked, written_rows.item_number) AS item_number,
        if(of_item.unmarked IS NULL, written_rows.item_rest, NULL) AS item_rest
    )
FROM written_rows
LEFT JOIN marked_ids AS of_user ON of_user.side = 'user' AND written_rows.user_rest = of_user.text
LEFT JOIN marked_ids AS of_item ON of_item.side = 'item' AND written_rows.item_rest = of_item.text
