-- What a test hides. One row per event.
-- reads: divided_events
-- supplies: selected_events
SELECT * EXCLUDE (is_later)
FROM divided_events
WHERE is_later;
