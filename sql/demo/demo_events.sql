-- The generated choices. A stamp below 2^32 becomes a time in 2026, in steps large enough to keep all stamps apart.
-- One row per event.
-- reads: generated
-- supplies: events
SELECT
    subscriber::INTEGER AS user_index,
    service::INTEGER AS item_key,
    '2026-01-01'::TIMESTAMP + to_microseconds(stamp::BIGINT * 7342) AS time
FROM generated
