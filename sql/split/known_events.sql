-- What a test may learn from. One row per event.
-- reads: divided_events
-- supplies: selected_events
SELECT * EXCLUDE (is_later)
FROM divided_events
WHERE NOT is_later;
