-- --test: the events of the test file are later. One row per event.
-- reads: events
-- supplies: divided_events
SELECT
    *,
    is_test AS is_later
FROM events;
