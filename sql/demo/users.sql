-- The demo's subscribers, those who chose nothing included. One row per user.
SELECT
    subscribers.number::INTEGER AS user_index,
    $first_id + subscribers.number AS user_id
FROM range($subscribers) AS subscribers (number);
