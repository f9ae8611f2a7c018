-- The items that pass the filters. One row per item.
-- A list takes at most $cap items of one `shelf`: a category, or an item that has none. `depth` is the item's place on
-- its shelf in the order of the fallback, from 1, and `head` its place, from 0, among those that the cap would let by.
-- reads: stored_ranked_items, items, allowed_items, denied_items
WITH passed AS (
    SELECT
        stored_ranked_items.*,
        items.item_key,
        if(
            $cap IS NULL OR items.category IS NULL,
            stored_ranked_items.item,
            min(stored_ranked_items.item) OVER (PARTITION BY items.category)
        ) AS shelf
    FROM stored_ranked_items
    INNER JOIN items ON stored_ranked_items.item_id = items.item_id
    ANTI JOIN denied_items ON items.item_key = denied_items.item_key
    WHERE NOT $has_allowed OR items.item_key IN (SELECT allowed_items.item_key FROM allowed_items)
),

shelved AS (
    SELECT
        *,
        row_number() OVER (PARTITION BY shelf ORDER BY place) AS depth
    FROM passed
)

SELECT
    *,
    if(depth > $cap, NULL, row_number() OVER (PARTITION BY depth > $cap ORDER BY place) - 1) AS head
FROM shelved
ORDER BY item;
