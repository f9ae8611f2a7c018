-- One row per user and item.
-- reads: selected_events
SELECT user_index, item_key, sum(count)::BIGINT AS count, sum(weight)::DOUBLE AS weight, min(time) AS first_time, max(time) AS last_time,
    max(position) AS last_position,
    arg_max(rating, (coalesce(time, '-infinity'), rating)) AS rating,
    max(CASE WHEN rating IS NOT NULL THEN time END) AS rating_time, NULL::DOUBLE AS value, FALSE AS rejected
FROM selected_events GROUP BY ALL
