-- One row: the item (for $side 'user') or the user (for 'item') that causes the most pairs, and how many
-- others it links.
-- reads: ranked_items, items, profiles, users
SELECT
    items.item_id::VARCHAR AS id,
    ranked_items.popularity AS links
FROM ranked_items
INNER JOIN items ON ranked_items.item_key = items.item_key
WHERE $side = 'user'
UNION ALL
SELECT
    users.user_id::VARCHAR AS id,
    profiles.liked AS links
FROM profiles
INNER JOIN users ON profiles.profile = users.user_index
WHERE $side = 'item'
ORDER BY links DESC, id ASC
LIMIT 1;
