-- --last, and logs with no usable calendar: each user's events from their boundary on are later. One row per event.
-- reads: moments, boundaries
-- supplies: divided_events
SELECT
    moments.* EXCLUDE (draw, moment),
    coalesce(moments.moment >= boundaries.moment, FALSE) AS is_later
FROM moments
LEFT JOIN boundaries ON moments.user_index = boundaries.user_index;
