-- An item of $category, if there is one. At most one row.
SELECT item_id
FROM cf.items
WHERE list_contains(list_append(string_split(category, '|'), category), $category)
ORDER BY item_key
LIMIT 1;
