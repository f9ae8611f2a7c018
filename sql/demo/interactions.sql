-- The `generated` choices, as loading would leave them. One row per user and item.
-- A stamp below 2^32 becomes a time in 2026, in steps large enough to keep all stamps apart.
SELECT
    subscriber::INTEGER AS user_index,
    service::INTEGER AS item_key,
    1::BIGINT AS count,
    1::DOUBLE AS weight,
    '2026-01-01'::TIMESTAMP + to_microseconds(stamp::BIGINT * 7342) AS first_time,
    first_time AS last_time,
    NULL::DOUBLE AS rating,
    NULL::TIMESTAMP AS rating_time
FROM generated;
