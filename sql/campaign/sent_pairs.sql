-- What --exclude bars, of the items on offer. One row per user and item.
-- reads: sent_rows, offered_items, members
SELECT DISTINCT
    members.profile,
    members.user_index,
    offered_items.item
FROM sent_rows
INNER JOIN offered_items ON sent_rows.item_key = offered_items.item_key
INNER JOIN members ON sent_rows.user_index = members.user_index
ORDER BY members.profile;
