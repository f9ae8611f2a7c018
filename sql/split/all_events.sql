-- Every event, for the stored model. One row per event.
-- reads: events
-- supplies: selected_events
SELECT * FROM events;
