-- The view cf.events, with the columns that the log fills. One row per event.
SELECT
    users.user_id,
    items.item_id,
    $role_columns
FROM cf.event_rows
INNER JOIN cf.users ON event_rows.user_index = users.user_index
INNER JOIN cf.items ON event_rows.item_key = items.item_key;
