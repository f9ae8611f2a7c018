-- Each event's place in its user's history: its time, else its position, else the random `draw` of its pair.
-- One row per event. An event that lacks its time is the oldest.
-- reads: events, users, items
SELECT
    events.*,
    draw($seed, concat_ws(chr(31), users.user_id, items.item_id)) AS draw,
    CASE
        WHEN $has_time OR $has_position THEN coalesce(epoch_us(events.time), events.position, '-infinity'::DOUBLE)
        ELSE draw
    END AS moment
FROM events
INNER JOIN users ON events.user_index = users.user_index
INNER JOIN items ON events.item_key = items.item_key;
