-- The stored event types whose weights would now put them on the other side of liking. One row per type.
-- reads: earlier_events
SELECT DISTINCT event
FROM earlier_events
WHERE
    NOT is_choice AND weight < 0 AND coalesce(count, 1) > 0
    AND list_extract($event_weights::DOUBLE[], list_position($event_types::VARCHAR[], event)) >= 0
ORDER BY event
