-- The demo's subscribers, those who chose nothing included. One row per user.
-- supplies: users
SELECT
    numbers.number::INTEGER AS user_index,
    $first_id + numbers.number AS user_id,
    NULL::VARCHAR AS segment
FROM range($subscribers) AS numbers (number)
