-- A period of the backtest, or --cut: the events from $period_start until $period_end are later.
-- One row per event before $period_end.
-- reads: events
-- supplies: divided_events
SELECT
    *,
    coalesce(time >= $period_start, FALSE) AS is_later
FROM events
WHERE $period_end IS NULL OR time IS NULL OR time < $period_end::TIMESTAMP;
