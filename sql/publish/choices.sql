-- cf.choices, the compact table behind cf.interactions. One row per user and item.
SELECT
    interactions.*,
    held_out.user_index IS NOT NULL AS held_out
FROM interactions
LEFT JOIN held_out ON interactions.user_index = held_out.user_index AND interactions.item_key = held_out.item_key;
