-- The items on the $chosen setting's lists in one period. One row per item.
-- reads: all_lists, ranked_items
-- supplies: all_shown
SELECT item_key
FROM ranked_items
WHERE item IN (
    SELECT unnest(all_lists.items) FROM all_lists
    WHERE all_lists.setting = $chosen
);
