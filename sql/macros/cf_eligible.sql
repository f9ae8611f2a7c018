-- The items that pass the caller's filters. One row per item. A category may be one of several, as in 'a|b'.
SELECT ranked_items.*
FROM cf.ranked_items
WHERE
    ($allow IS NULL OR ranked_items.item_id IN (SELECT cf.as_item_id(unnest($allow::VARCHAR[]))))
    AND ($deny IS NULL OR (ranked_items.item_id IN (SELECT cf.as_item_id(unnest($deny::VARCHAR[])))) IS NOT TRUE)
    AND (
        $category IS NULL
        OR list_contains(list_append(string_split(ranked_items.category, '|'), ranked_items.category), (
            SELECT $category::VARCHAR
        ))
    );
