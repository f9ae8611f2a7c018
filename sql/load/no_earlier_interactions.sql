-- Stands in for `earlier_interactions` in a fresh load.
-- Grain: no rows.
SELECT
    0::BIGINT AS user_id,
    0::BIGINT AS item_id,
    0::BIGINT AS count,
    0::DOUBLE AS weight,
    NULL::TIMESTAMP AS first_time,
    NULL::TIMESTAMP AS last_time,
    NULL::DOUBLE AS rating,
    NULL::TIMESTAMP AS rating_time
WHERE FALSE
