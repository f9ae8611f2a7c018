-- The items that pass the caller's filters. One row per item. A category may be one of several, as in 'a|b'.
-- list() over no rows is a NULL that has a list's type. That allows nothing, unlike the plain NULL of the default.
-- reads: cf_items
WITH cf_passed AS (
    SELECT *
    FROM cf_items
    WHERE
        (
            ($allow IS NULL AND NOT suffix(typeof($allow), ']'))
            OR cf_item_id IN (SELECT cf.item_id_of(unnest($allow::VARCHAR[])))
        )
        AND ($deny IS NULL OR (cf_item_id IN (SELECT cf.item_id_of(unnest($deny::VARCHAR[])))) IS NOT TRUE)
        AND (
            $category IS NULL
            OR list_contains(list_append(string_split(cf_category, '|'), cf_category), $category::VARCHAR)
        )
)

SELECT
    cf_item AS item,
    cf_item_id AS item_id,
    cf_name AS name,
    cf_place AS place,
    cf_filtered
FROM (SELECT $allow IS NOT NULL OR $deny IS NOT NULL OR $category IS NOT NULL AS cf_filtered) AS given
CROSS JOIN cf_passed;
