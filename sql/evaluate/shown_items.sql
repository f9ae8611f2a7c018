-- The items on the $chosen setting's lists in one period, new users' apart. One row per item.
-- reads: all_lists, testable, ranked_items
-- supplies: all_shown
SELECT item_key
FROM ranked_items
WHERE item IN (
    SELECT unnest(all_lists.items) FROM all_lists
    ANTI JOIN testable ON all_lists.user_index = testable.user_index AND testable.is_new
    WHERE all_lists.setting = $chosen
);
