-- What the events hold. One row.
-- reads: events
SELECT
    count(*) AS event_count,
    count(time) > 0 AS has_time,
    count(position) > 0 AS has_position,
    count(rating) > 0 AS has_rating,
    count(order_key) > 0 AS has_order,
    count(value) > 0 AS has_value,
    count(segment) > 0 AS has_segment,
    coalesce(bool_or(count <> 1), FALSE) AS has_count,
    coalesce(bool_or(weight <> 1 AND is_choice), FALSE) AS has_weight,
    coalesce(bool_or(NOT is_choice), FALSE) AS has_rejection,
    coalesce(bool_or(is_test), FALSE) AS has_test
FROM events
