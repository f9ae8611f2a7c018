-- Collapses the kept rows, and the interactions already in the database, into one for each pair.
-- Weights are summed as decimals, so exactly. The rating is the latest, then the highest; one with no
-- time is the oldest.
-- Grain: a user and an item.
-- Parameters: $first_user and $end_user (a range of user indexes); $parts (how many inputs to take) and
-- $cut (the time to stop at), each NULL for all rows.
WITH events AS (
    SELECT
        user_id,
        item_id,
        1 AS count,
        weight,
        time AS first_time,
        time AS last_time,
        rating,
        time AS rating_time
    FROM kept_rows
    WHERE ($parts IS NULL OR part < $parts) AND ($cut IS NULL OR time IS NULL OR time < $cut::TIMESTAMP)
    UNION ALL
    SELECT
        user_id,
        item_id,
        count,
        weight::DECIMAL(18, 6) AS weight,
        first_time,
        last_time,
        rating,
        rating_time
    FROM prior_interactions
    WHERE $cut IS NULL OR first_time IS NULL OR first_time < $cut::TIMESTAMP
)

SELECT
    user_keys.key AS user_index,
    item_keys.key AS item_key,
    sum(events.count)::BIGINT AS count,
    sum(events.weight)::DOUBLE AS weight,
    min(events.first_time) AS first_time,
    max(events.last_time) AS last_time,
    arg_max(events.rating, (coalesce(events.rating_time, '-infinity'), events.rating)) AS rating,
    max(CASE WHEN events.rating IS NOT NULL THEN events.rating_time END) AS rating_time
FROM events
INNER JOIN user_keys ON events.user_id = user_keys.written
INNER JOIN item_keys ON events.item_id = item_keys.written
WHERE user_keys.key >= $first_user AND user_keys.key < $end_user  -- noqa: RF02
GROUP BY user_keys.key, item_keys.key
