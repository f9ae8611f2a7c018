-- The catalogue's rows, with the reason 9 for a skipped item and 10 for one that is listed again.
-- One row per staged row.
-- reads: staged_catalogue
WITH spelt_items AS (
    SELECT
        *,
        if($exact_items OR item_number IS NULL, concat(item_number, item_rest), item_number::VARCHAR) AS item_text
    FROM staged_catalogue
)

SELECT
    * REPLACE (
        CASE
            WHEN reason > 0 THEN reason
            WHEN list_contains($skipped_items::VARCHAR[], item_text) THEN 9
            WHEN row_number() OVER (PARTITION BY reason, item_text ORDER BY place) > 1 THEN 10
            ELSE 0
        END AS reason
    )
FROM spelt_items
