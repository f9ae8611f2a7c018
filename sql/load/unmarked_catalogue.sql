-- The catalogue's rows, with 1,001 as the number 1001. One row per row.
-- reads: written_catalogue, marked_ids
-- supplies: staged_catalogue
SELECT
    written_catalogue.* REPLACE (
        coalesce(marked_ids.unmarked, written_catalogue.item_number) AS item_number,
        if(marked_ids.unmarked IS NULL, written_catalogue.item_rest, NULL) AS item_rest
    )
FROM written_catalogue
LEFT JOIN marked_ids ON marked_ids.side = 'item' AND written_catalogue.item_rest = marked_ids.text
