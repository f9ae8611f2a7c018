-- The view cf.interactions. One row per user and item.
SELECT
    users.user_id,
    items.item_id,
    items.name,
    CASE WHEN choices.held_out THEN 'test' ELSE 'train' END AS split,
    choices.count,
    choices.weight,
    choices.first_time,
    choices.last_time,
    choices.rating,
    choices.rating_time,
    choices.value,
    choices.rejected
FROM cf.choices
INNER JOIN cf.users ON choices.user_index = users.user_index
INNER JOIN cf.items ON choices.item_key = items.item_key;
