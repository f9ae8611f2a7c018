-- How many of the stored events that came by update are not among the new ones, by user, item and time. One row.
-- reads: events, users, items, earlier_events, earlier_users, earlier_items
WITH added AS (
    SELECT
        earlier_users.user_id::VARCHAR AS user_id,
        earlier_items.item_id::VARCHAR AS item_id,
        if($same_time, earlier_events.time, NULL) AS time
    FROM earlier_events
    INNER JOIN earlier_users ON earlier_events.user_index = earlier_users.user_index
    INNER JOIN earlier_items ON earlier_events.item_key = earlier_items.item_key
    WHERE earlier_events.part >= $first_added_part
),

missing AS (
    SELECT * FROM added
    EXCEPT ALL
    SELECT
        users.user_id::VARCHAR AS user_id,
        items.item_id::VARCHAR AS item_id,
        if($same_time, events.time, NULL) AS time
    FROM events
    INNER JOIN users ON events.user_index = users.user_index
    INNER JOIN items ON events.item_key = items.item_key
)

SELECT count(*) AS rows FROM missing
